"""What training leaves: the model, its rounds, and all that can be worked out from them."""
