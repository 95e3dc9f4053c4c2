using System.Threading;

namespace Cairn;

/// <summary>
/// Admits many calls that read a world, or one that changes it. The engine has no such check, and a race in it would
/// end the process. A step leaves while its hook or its contact filter runs, so that those can make calls from any
/// thread. The engine itself refuses what they may not do.
/// </summary>
internal sealed class Gate
{
    private const int Changing = -1;

    private int _calls; // how many are reading, or `Changing`

    public bool TryEnter(bool changes)
    {
        if (changes) return Interlocked.CompareExchange(ref _calls, Changing, 0) == 0;
        while (true)
        {
            int seen = Volatile.Read(ref _calls);
            if (seen == Changing) return false;
            if (Interlocked.CompareExchange(ref _calls, seen + 1, seen) == seen) return true;
        }
    }

    /// <summary>For what cannot be refused.</summary>
    public void WaitToEnter(bool changes)
    {
        SpinWait wait = default;
        while (!TryEnter(changes)) wait.SpinOnce();
    }

    public void Leave(bool changes)
    {
        if (changes) Volatile.Write(ref _calls, 0);
        else Interlocked.Decrement(ref _calls);
    }
}
