"""What is particular to the Python API. A new field, struct or call needs no row here."""

# Fields and parameters of these types stay as C has them by default.
NOT_IN_PYTHON = {"Allocator", "JobSystem"}

# Types that are written by hand: their kind in the extension's tables, and their annotation.
BY_HAND = {
    "GeometryRef": ("geometry", "Geometry | None"),
    "Bytes": ("bytes", "bytes"),
    "Ragdoll": ("ragdoll", "Ragdoll"),
    "ContactFilter": ("contact_filter", "Callable[[ContactSide, ContactSide], PairRule | str] | None"),
    "QueryPredicate": ("predicate", "Callable[[ContactSide], bool] | None"),
    "StepHook": ("step_hook", "Callable[[], object] | None"),
    "DrawSink": ("draw_sink", "DrawSink"),
}

# The hand-written base of a class, where that is more than `Owned`.
BASES = {"World": "WorldBase", "Prefab": "PrefabBase"}

# Calls that let other threads have the interpreter, as does any function that makes geometry. One that may run a
# callback on another thread has to be here.
SLOW = {"step", "next", "cast_rays", "save", "load", "save_without_terrain", "load_keeping_terrain"}

# The room for a result. Without a row it is the length of the first list, and a call that needs more is made again.
CAPACITIES = {
    "shatter": "min(options.pieces, 4096)",
    "read_heights": "samples.columns * samples.rows",
    "read_cells": "cell_count(box.size)",
}
# Calls whose room is a limit on what they do, with the name and the default of its parameter.
LIMITS = {"decompose": ("max_hulls", 32), "changed_boxes": ("max_boxes", 4096)}
# The same for a call that changes something, and so cannot be made again.
OTHER_LIMIT = ("max_count", 4096)

# The shape that a list of numbers has unless it is flat, by its name, or that of its call and its own.
SHAPES = {
    "indices": "(-1, 3)",
    "make_height_field.heights": "(-1, columns)",
    "with_heights.heights": "(samples.rows, samples.columns)",
    "make_voxels.values": "size[::-1]",
    "make_tiles.values": "size[::-1]",
    "with_cells.values": "box.size[::-1]",
    "set_cells.values": "box.size[::-1]",
}

# Arrays of which a program uses the first few. Zeros follow those that it gives.
PADDED = {"Gearbox.ratios", "SkinnedPoint.bones", "SkinnedPoint.weights"}

# What becomes of a result, and the annotation of each item if that changes.
ENDINGS = {
    "read_heights": "{}.reshape(samples.rows, samples.columns)",
    "read_cells": "{}.reshape(box.size[::-1])",
    "cast_rays": "[hit if hit.collider else None for hit in {}]",
    "prefab_load": "{}._loaded_from(bytes)",
}
MAY_MISS = {"cast_rays"}

# The structs whose layouts the calls on arrays need, besides those that they hold.
IN_ARRAYS = {"Pose", "Velocity", "Motor", "JointReading", "Ray", "QueryHit", "Checkpoint"}

# The built-in exception that an error also is.
ERROR_BASES = {"invalid_argument": "ValueError", "out_of_memory": "MemoryError"}

RENAMED = {"def": "definition"}

# In comments. A sentence about buffers or lifetimes is dropped, as lists are returned as copies.
CPP_SENTENCE = (
    r"`out`|Returns how many (there are|it wrote|polygons)|`status`"
    r"|lasts? (as long as|until the next (step|restore))|stay valid until"
)
CPP_WORDS = {
    "A default handle": "None",
    "null if": "None if",
    "a null one": "None",
    "so `out` needs room for only one": "so one is enough",
    "HeightField::hole": "hole",
    "::": ".",
    "One without a function": "None",
    "A miss has a collider that is all zeros": "A miss is None",
    "Writes each": "Gives each",
    "Fills `heights` with": "Gives",
    "Fills `values` with one": "Gives a value",
    ", and returns their number. The size of `hulls`": ". `max_hulls`",
}
