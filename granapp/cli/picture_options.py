"""The options of `granapp grow` that shape a picture."""

from argparse import ArgumentParser, Namespace
from dataclasses import fields

from granapp.cli.options import flag
from granapp.engine.errors import InputError
from granapp.engine.messages import tr
from granapp.exports.formats import DEFAULT_DPI, format_of
from granapp.exports.picture_options import Figures, Form, Paper, PictureOptions


def add_picture_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group(tr("pictures")).add_argument
    add(
        "--page", choices=list(map(str, Paper)), help=tr("the page (default: as large as the tree)")
    )
    add("--width", type=float, metavar="CM", help=tr("a width, in place of a page"))
    add("--style", choices=list(map(str, Form)), help=tr("the form (default: the one that fits)"))
    for option, name, value, text in (
        ("--portrait", "landscape", False, tr("keep an A4 or Letter page upright")),
        ("--landscape", "landscape", True, tr("turn an A4 or Letter page on its side")),
        ("--top-down", "left_right", False, tr("draw from the top down")),
        ("--left-right", "left_right", True, tr("draw from left to right")),
        ("--greyscale", "greyscale", True, tr("tell classes apart by greys and hatching")),
        ("--no-key", "key", False, tr("leave out the key")),
    ):
        add(option, dest=name, action="store_const", const=value, help=text)
    add("--figures", choices=list(map(str, Figures)), help=tr("what nodes show (default: counts)"))
    add("--title", metavar="TEXT", help=tr("a line above the tree"))
    add("--caption", metavar="TEXT", help=tr("a line below the tree"))
    add("--depth", type=int, metavar="N", help=tr("draw only this many levels of branches"))
    add("--font-size", type=float, metavar="PT", help=tr("of the tree's smallest text, from 6"))
    text = tr("the resolution of a PNG (default: {default})").format(default=DEFAULT_DPI)
    add("--dpi", type=int, metavar="N", help=text)


def picture_options_from(args: Namespace) -> PictureOptions:
    given = {each.name: getattr(args, each.name) for each in fields(PictureOptions)}
    given = {name: value for name, value in given.items() if value is not None}
    options = PictureOptions.of(**given)
    # These two are accepted, and ignored, without a picture.
    names = [name for name in given if name not in ("dpi", "left_right")]
    if names and not any(format_of(path).is_drawn for path in args.output):
        flags = {"key": "--no-key", "landscape": "--landscape" if args.landscape else "--portrait"}
        message = tr("{option} needs a picture to write, such as -o tree.pdf.")
        raise InputError(message.format(option=flags.get(names[0], flag(names[0]))))
    return options
