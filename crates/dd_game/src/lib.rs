//! Dangerous Deliveries as a headless Bevy plugin
