// What all of the C API rests on.
//
// - A call that fails changes nothing, and says why in its status. No call throws, and no callback may.
// - Begin a struct with its `cairn_default_` function, as it may gain fields in later releases. One with a
//   `struct_size` must have that set even to be written to. In an array, that of the first item counts for all.
// - A list goes to `out`, which takes the first `capacity` items. `count` is told how many there are.
// - `result`, `found` and `count` may be null. So may a pointer to what C++ has a default for.
#pragma once

// NOLINTBEGIN(modernize-*,readability-identifier-naming,bugprone-macro-parentheses): this is C
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(CAIRN_BUILDS_C)
#define CAIRN_API __declspec(dllexport)
#elif defined(_WIN32)
#define CAIRN_API __declspec(dllimport)
#else
#define CAIRN_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
#define CAIRN_BEGIN extern "C" {
#define CAIRN_END }
#define CAIRN_ALIGNED alignas(8)
#else
#define CAIRN_BEGIN
#define CAIRN_END
#define CAIRN_ALIGNED _Alignas(8)
#endif

/// Other languages call the `cairn_init_` function themselves, with the size that their struct has.
#define CAIRN_DEFAULT(Type, name, init) \
  static inline Type name(void) {       \
    Type value;                         \
    init(&value, sizeof value);         \
    return value;                       \
  }

/// For a limit, a force or a torque that has no bound.
#define CAIRN_UNLIMITED 3.40282347e+38F
/// In place of a triangle's number, for a shape that has no triangles or segments.
#define CAIRN_NO_TRIANGLE UINT32_MAX
/// In place of the material of a height field's triangle, this leaves the triangle out.
#define CAIRN_HOLE 255
#define CAIRN_MAX_BONES 64

CAIRN_BEGIN

/// The release of the library, as in "0.1.0".
CAIRN_API const char* cairn_version(void);

typedef struct CairnStatus {
  int32_t code;         ///< A `CairnErrorCode`, which is zero on success.
  const char* message;  ///< Names the cause, and lasts as long as the library. Empty on success.
} CairnStatus;

/// Hears of a refused call before the call returns, on the caller's thread. `call` lasts as long as the library. It is
/// the call's name in C++, or in C if C's own checks refused it.
typedef struct CairnErrorHandler {
  void (*on_error)(void* context, int32_t code, const char* message, const char* call);
  void* context;
} CairnErrorHandler;

/// One handler serves the whole program, and one without a function removes it. Set it while no other call is running.
CAIRN_API void cairn_set_error_handler(CairnErrorHandler handler);

/// A handle to something removed is refused, even after its slot is used again. So is one that is all zeros.
typedef struct CairnBodyId {
  uint32_t index;  ///< Small and dense, so it can index a game's arrays; from 2³⁰ up outside rollback.
  uint32_t generation;
  uint32_t epoch;
} CairnBodyId;

typedef struct CairnColliderId {
  uint32_t index;
  uint32_t generation;
  uint32_t epoch;
} CairnColliderId;

typedef struct CairnJointId {
  uint32_t index;
  uint32_t generation;
  uint32_t epoch;
} CairnJointId;

/// What a hull, a mesh or the like is made of. It is counted. A function that makes a shape gives the caller one count
/// of it, and a collider takes its own. A shape that is read from a world or a prefab is only lent.
typedef struct CairnGeometry CairnGeometry;
CAIRN_API void cairn_geometry_retain(const CairnGeometry* geometry);
CAIRN_API void cairn_geometry_release(const CairnGeometry* geometry);
/// About how many bytes one count keeps in memory, for a garbage collector to weigh. What an edited copy shares with
/// the original is left out.
CAIRN_API size_t cairn_geometry_bytes(const CairnGeometry* geometry);

/// A save, a prefab or a recording.
typedef struct CairnBytes {
  const uint8_t* data;
  size_t size;
  void* owner;
} CairnBytes;
/// Leaves them empty.
CAIRN_API void cairn_bytes_release(CairnBytes* bytes);

/// Only a list of handles, with one body and one joint for each bone. A root's joint is all zeros.
typedef struct CairnRagdoll {
  CairnBodyId bodies[CAIRN_MAX_BONES];
  CairnJointId joints[CAIRN_MAX_BONES];
  uint32_t count;
} CairnRagdoll;

/// Set both functions or neither. They may be called from several threads at once.
typedef struct CairnAllocator {
  /// Returns null when there is no memory.
  void* (*allocate)(void* context, size_t size, size_t alignment);
  void (*release)(void* context, void* memory, size_t size, size_t alignment);
  void* context;
} CairnAllocator;

typedef struct CairnJobSystem {
  /// Calls `job(data, i)` once for each i below `count`, on any threads, and returns when all have returned.
  void (*run)(void* context, void (*job)(void* data, uint32_t index), void* data, uint32_t count);
  void* context;
} CairnJobSystem;

struct CairnContactSide;
struct CairnDrawLabel;

/// Gives a `CairnPairRule` for two colliders that have come near. It runs inside a step, on the calling thread. It may
/// read the world; changes are refused.
typedef struct CairnContactFilter {
  int32_t (*decide)(void* context, const struct CairnContactSide* a, const struct CairnContactSide* b);
  void* context;
} CairnContactFilter;

/// Whether a query may see a collider. It is asked in no fixed order. It may read the world; changes are refused.
typedef struct CairnQueryPredicate {
  bool (*accept)(void* context, const struct CairnContactSide* side);
  void* context;
} CairnQueryPredicate;

/// Runs before each step of a frame. It may make any call but those that step the driver or destroy what it drives.
typedef struct CairnStepHook {
  void (*run)(void* context);
  void* context;
} CairnStepHook;

/// Each of `count` points has two coordinates in 2D and three in 3D. They last only for the call.
typedef void (*CairnDraw)(void* context, const double* points, size_t count, const struct CairnDrawLabel* label);

/// Either function may be null. They may read the world; changes are refused.
typedef struct CairnDrawSink {
  CairnDraw lines;      ///< Two points to a line.
  CairnDraw triangles;  ///< Three points to a triangle, counter-clockwise from outside.
  void* context;
} CairnDrawSink;

CAIRN_END
// NOLINTEND(modernize-*,readability-identifier-naming,bugprone-macro-parentheses)
