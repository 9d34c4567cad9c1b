"""Object and class types, checked as records that also have routines and an ancestor."""

from tutor_demo.checker.meaning.analysis import Analysis
from tutor_demo.checker.meaning.compatibility import descends
from tutor_demo.checker.meaning.declarations.names import declare
from tutor_demo.checker.meaning.declarations.routines import Routines
from tutor_demo.checker.meaning.declarations.types import Types
from tutor_demo.checker.meaning.kinds import UNKNOWN, Symbol, Type
from tutor_demo.checker.meaning.scopes import Scope
from tutor_demo.checker.syntax.parsing import Node
from tutor_demo.locales import tr

_INHERITED_BY_EVERY_CLASS = """create destroy free classname classnameis classtype classparent
    classinfo inheritsfrom instancesize equals gethashcode tostring unitname qualifiedclassname
    newinstance freeinstance initinstance cleanupinstance afterconstruction beforedestruction
    dispatch dispatchstr defaulthandler defaulthandlerstr methodaddress methodname fieldaddress
    getinterface safecallexception"""
_ROOT_CLASS = Type(
    "record",
    "TObject",
    fields={name: Symbol("opaque", name) for name in _INHERITED_BY_EVERY_CLASS.split()},
    form="class",
)


def define_object(
    analysis: Analysis, scope: Scope, types: Types, routines: Routines, definition: Node
) -> None:
    name, node = definition.children
    ancestors, *members = node.children
    analysis.has_objects = True
    form = node.first.key
    if form == "class" and not analysis.settings.has_classes:
        explanation = tr("Classes exist only in the modes objfpc and delphi.")
        repair = tr('Put "{$mode objfpc}" at the top of the program.')
        if analysis.mode:  # with none, the compiler may be told the mode from outside
            analysis.add("wrong_directive", node.first, explanation, repair)
    announced = scope.symbols.get(name.key)
    if announced and announced.type.form == "class" and announced.type.parent is UNKNOWN:
        type_ = announced.type  # it was declared ahead, as `name = class;`
    else:
        type_ = Type("record", name.text, form=form)
        declare(analysis, scope.symbols, name, "type", type_)
    parents = [types.read(ancestor) for ancestor in ancestors.children]
    type_.parent = _ROOT_CLASS if form == "class" else None
    if parents and (form == "object" or ancestors.children[0].first.key != "tobject"):
        is_usable = parents[0].kind == "record" and not descends(parents[0], type_)
        type_.parent = parents[0] if is_usable and len(parents) == 1 else UNKNOWN
    elif not members or len(parents) > 1:
        type_.parent = UNKNOWN
    for member in members[0].children if members else ():
        if not isinstance(member, Node):
            continue
        if member.kind == "field":
            types.field(member, type_)
        elif member.kind == "announcement":
            routines.announce(member, type_.fields, f"{name.key}.")
        else:
            declare(analysis, type_.fields, member.children[0], "opaque")
