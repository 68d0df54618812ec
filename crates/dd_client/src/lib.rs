//! What a player of Dangerous Deliveries sees, hears and presses
