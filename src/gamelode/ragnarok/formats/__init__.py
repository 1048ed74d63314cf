"""Ragnarok Online's file formats: bytes in, values out."""
