//! Levels of Dangerous Deliveries: the file format, checks, routes and generated cities
