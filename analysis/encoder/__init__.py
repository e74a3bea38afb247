"""Pretrained encoders: which are installed, and the vectors that they give. Nothing here touches the network."""
