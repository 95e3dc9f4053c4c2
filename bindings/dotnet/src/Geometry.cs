using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace Cairn;

/// <summary>
/// One count of what a hull, a mesh or the like is made of. A collider takes its own, so this may be disposed once the
/// shape has been added, or be left to the collector.
/// </summary>
public sealed class Geometry : SafeHandle
{
    private long _bytes;

    internal Geometry(IntPtr address, bool owned) : base(IntPtr.Zero, ownsHandle: true)
    {
        if (!owned) Native.cairn_geometry_retain(address);
        SetHandle(address);
        _bytes = (long)Native.cairn_geometry_bytes(address);
        MemoryPressure.Add(_bytes);
    }

    /// <inheritdoc/>
    public override bool IsInvalid => handle == IntPtr.Zero;

    /// <inheritdoc/>
    protected override void Dispose(bool disposing)
    {
        MemoryPressure.Remove(Interlocked.Exchange(ref _bytes, 0), wasCollected: !disposing);
        base.Dispose(disposing);
    }

    /// <inheritdoc/>
    protected override bool ReleaseHandle()
    {
        Native.cairn_geometry_release(handle);
        return true;
    }
}
