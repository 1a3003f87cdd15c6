"""The pages for people: templates that call the same operations as agents do."""
