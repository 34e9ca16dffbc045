"""Kinds of chart that several reports draw."""
