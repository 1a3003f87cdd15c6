"""What the console needs beside the other operations: signing in, and overviews."""
