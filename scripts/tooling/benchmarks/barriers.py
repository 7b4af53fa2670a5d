"""Kernel time of barriers and shuffles that only some threads reach: that part of `constructs`."""

from argparse import ArgumentParser, Namespace

from . import constructs


def add_arguments(parser: ArgumentParser) -> None:
    parser.set_defaults(only="barriers")


def run(options: Namespace) -> int:
    return constructs.run(options)
