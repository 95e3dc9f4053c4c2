namespace Cairn;

/// <summary>
/// In place of <c>System.HashCode</c>. The seed of that differs between processes, and so would the order of some
/// collections between peers.
/// </summary>
internal static class HashCodes
{
    public static int Mix(int hash, int code)
    {
        uint product = unchecked((uint)(hash ^ code) * 0x9E3779B1);
        return unchecked((int)(product ^ (product >> 15))); // round floats differ only in their high bits
    }
}
