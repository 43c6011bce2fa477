"""What every service needs to run: settings, errors, serving, storage and telemetry."""
