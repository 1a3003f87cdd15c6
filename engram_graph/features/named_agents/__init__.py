"""Named agents: individuals with an identity text, which boot with what they know."""
