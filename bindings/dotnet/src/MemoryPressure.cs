using System;

namespace Cairn;

/// <summary>
/// Tells the collector of native memory that waits for it. A game that allocates little else would never collect.
/// The collector reacts to all that is added, whatever is removed, so it is told only of a new peak. A game that
/// disposes what it makes then causes no collection.
/// </summary>
internal static class MemoryPressure
{
    private static readonly object s_lock = new();
    private static long s_held;
    private static long s_told;

    public static void Add(long bytes)
    {
        long rise;
        lock (s_lock)
        {
            s_held += bytes;
            rise = Math.Max(s_held - s_told, 0);
            s_told += rise;
        }
        if (rise > 0) GC.AddMemoryPressure(rise);
    }

    public static void Remove(long bytes, bool wasCollected)
    {
        lock (s_lock)
        {
            s_held -= bytes;
            if (wasCollected) s_told -= bytes;
        }
        if (wasCollected && bytes > 0) GC.RemoveMemoryPressure(bytes);
    }
}
