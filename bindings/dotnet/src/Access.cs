using System;

namespace Cairn;

/// <summary>
/// One call's hold on an object. It lasts until the result has been copied, since that may point into the object.
/// </summary>
internal readonly ref struct Access
{
    private readonly NativeObject _target;
    private readonly bool _changes;

    private Access(NativeObject target, bool changes)
    {
        bool isHeld = false;
        target.DangerousAddRef(ref isHeld);
        if (!target.Gate.TryEnter(changes))
        {
            target.DangerousRelease();
            throw Refusal(changes);
        }
        _target = target;
        _changes = changes;
    }

    public IntPtr Address => _target.DangerousGetHandle();

    public static Access ToRead(NativeObject target) => new(target, changes: false);

    public static Access ToChange(NativeObject target) => !target.IsReadOnly
        ? new Access(target, changes: true)
        : throw new InvalidOperationException("A replay's world can only be read. To go on from it, load its save.");

    public void Dispose()
    {
        _target.Gate.Leave(_changes);
        _target.DangerousRelease();
    }

    private static CairnException Refusal(bool changes) => new(ErrorCode.WorldLocked, changes
        ? "the world cannot be changed from a predicate or a drawing, or while another thread is in a call on it"
        : "the world cannot be read while another thread is changing it");
}
