using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Cairn;

/// <summary>
/// Something that lives in the engine's memory, until it is disposed or collected. If a call on it is under way, it
/// lives until that returns. Disposing it also disposes what depends on it, such as a world's drivers.
/// </summary>
public abstract class NativeObject : SafeHandle
{
    // An object and its dependents refer to each other, so that no finalizer runs for one while another is in use.
    private readonly List<NativeObject> _dependents = new();
    private NativeObject? _parent;
    private readonly bool _isBorrowed;
    private RetainedCallback? _filter;
    private RetainedCallback? _offeredFilter;

    private protected NativeObject() : base(IntPtr.Zero, ownsHandle: true)
    {
        if (!Environment.Is64BitProcess) throw new PlatformNotSupportedException("Cairn needs a 64-bit process.");
    }

    private protected NativeObject(IntPtr address, NativeObject? owner, bool isReadOnly) : this()
    {
        _isBorrowed = owner is not null;
        IsReadOnly = isReadOnly;
        if (owner is not null) DependOn(owner);
        SetHandle(address);
    }

    /// <inheritdoc/>
    public sealed override bool IsInvalid => handle == IntPtr.Zero;

    internal bool IsReadOnly { get; }

    /// <summary>It is shared with the parent.</summary>
    internal Gate Gate { get; private set; } = new();

    private NativeObject Owner => _isBorrowed ? _parent! : this;

    private protected abstract Status Destroy();

    /// <summary>Has the parent outlast this.</summary>
    private protected void DependOn(NativeObject parent)
    {
        bool isHeld = false;
        parent.DangerousAddRef(ref isHeld);
        _parent = parent;
        Gate = parent.Gate;
        lock (parent._dependents) parent._dependents.Add(this);
    }

    /// <summary>Keeps a contact filter beside the present one, until <see cref="Settle"/> drops one of them.</summary>
    private protected RawCallback Offer(ContactFilter? filter)
    {
        Owner._offeredFilter?.Free();
        Owner._offeredFilter = filter is null ? null : new RetainedCallback(filter, Gate);
        return Callbacks.OfFilter(Owner._offeredFilter);
    }

    private protected Status Settle(Status outcome)
    {
        NativeObject owner = Owner;
        if (outcome.IsOk) (owner._filter, owner._offeredFilter) = (owner._offeredFilter, owner._filter);
        owner._offeredFilter?.Free();
        owner._offeredFilter = null;
        return outcome;
    }

    /// <inheritdoc/>
    protected sealed override void Dispose(bool disposing)
    {
        if (disposing)
        {
            NativeObject[] dependents;
            lock (_dependents) dependents = _dependents.ToArray();
            foreach (NativeObject each in dependents) each.Dispose();
        }
        base.Dispose(disposing);
    }

    /// <inheritdoc/>
    protected sealed override bool ReleaseHandle()
    {
        // A driver takes itself out of its world. Only a change would notice, and a predicate may be what disposes it.
        Gate.WaitToEnter(changes: false);
        bool isFreed = _isBorrowed || Destroy().IsOk;
        Gate.Leave(changes: false);
        _filter?.Free();
        _offeredFilter?.Free();
        _filter = _offeredFilter = null;
        if (_parent is not null)
        {
            lock (_parent._dependents) _parent._dependents.Remove(this);
            _parent.DangerousRelease();
        }
        return isFreed;
    }
}
