"""Work that spans the apps: support, the economy, staff groups, export, erasure, the audit and backups."""
