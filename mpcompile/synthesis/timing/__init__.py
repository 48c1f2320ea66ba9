"""When each neuron fires, and the relays that carry its value to where it is read."""
