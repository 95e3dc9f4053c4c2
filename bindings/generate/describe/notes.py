"""What the description needs to know that the C++ declarations do not say. A new field needs no row here."""

# The space of a header's types, where they are no templates, have no `2D` in their names and hold no vector.
SPACE_OF_HEADER = {"shapes.hpp": 3, "meshes.hpp": 3, "decomposition.hpp": 3, "shapes_2d.hpp": 2, "space.hpp": 3}

# The classes whose methods are calls. Any other class is an opaque value.
CLASSES = {"World", "Driver", "Simulation", "Replay", "Prefab"}

# Each language has its own form of these, or extras.hpp has one under another name.
LEFT_OUT = {
    *("Status", "Result", "ErrorHandler", "set_error_handler", "version"),
    *("Space2", "Space3", "HitSink", "HumanBone", "EventQueue"),
    *("World.status", "Driver.status", "Replay.status", "Driver.events", "Simulation.events", "Prefab.load"),
}

# Not every language has overloads. Each row is a name, the name or the type of a parameter, and the name to use
# instead, or None to leave that overload out.
OVERLOADS = [
    ("add_body", "collider", None),
    ("contains", "BodyId", "contains_body"),
    ("contains", "ColliderId", "contains_collider"),
    ("contains", "JointId", "contains_joint"),
    ("user_data", "BodyId", "body_user_data"),
    ("user_data", "ColliderId", "collider_user_data"),
    ("set_user_data", "BodyId", "set_body_user_data"),
    ("set_user_data", "ColliderId", "set_collider_user_data"),
    ("set_enabled", "BodyId", "set_body_enabled"),
    ("set_enabled", "ColliderId", "set_collider_enabled"),
    ("set_pair_rule", "BodyId", "set_body_pair_rule"),
    ("set_pair_rule", "ColliderId", "set_collider_pair_rule"),
    ("set_pair_surface", "BodyId", "set_body_pair_surface"),
    ("set_pair_surface", "ColliderId", "set_collider_pair_surface"),
    ("apply_force", "point", "apply_force_at"),
    ("apply_impulse", "point", "apply_impulse_at"),
    ("joints", "BodyId", "joints_of"),
    ("signed_distance", "point", "signed_distance_to_point"),
    ("release", "Checkpoint", "release_checkpoint"),
]

# Fields and calls of these names give 64 bits that are no count.
BITS = {"category", "mask", "hash", "recorded_hash"}

# Handles that may name nothing.
NULLABLE = {
    *("JointEvent.body_a", "JointEvent.body_b", "BondEvent.b", "QueryFilter.ignore", "QueryFilter.only"),
    *("Difference.body", "Difference.collider", "Difference.joint", "ReplayDivergence.body"),
    *("DrawLabel.body", "DrawLabel.collider", "DrawLabel.joint"),
}

# How long a borrowed result lasts, where that is longer than `ownership.py` assumes.
LIFETIMES = {
    "World.moves": "until the next step, restore or load",
    "World.contact_events": "until the next step, restore or load",
    "World.sleep_events": "until the next step, restore or load",
    "World.joint_events": "until the next step, restore or load",
    "World.tear_events": "until the next step, restore or load",
    "World.bond_events": "until the next step, restore or load",
    "World.piece_events": "until the next step, restore or load",
    "World.split_events": "until the next step, restore or load",
    "World.restore": "until the next restore or load",
    "World.add_bodies": "until its next call, or a load",
    "World.apply_changes": "until its next call, or a load",
    "World.first_difference": "as long as the library",
    "Prefab.colliders": "as long as the owner",
    "vertices_of": "as long as the polygon's geometry",
}

# Arguments that are still used after the call, and for how long. Allocators and job systems need no row.
RETAINED = {
    ("World.set_contact_filter", "filter"): "until it is replaced",
    ("driver_create", "world"): "until either is destroyed",
}
