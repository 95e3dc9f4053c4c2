using System;
using System.Runtime.InteropServices;

namespace Cairn;

/// <summary>The functions of basics.h. All others are generated.</summary>
internal static unsafe partial class Native
{
    private const string Library = "cairn_c";

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
    public static extern byte* cairn_version();

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
    public static extern void cairn_geometry_retain(IntPtr geometry);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
    public static extern void cairn_geometry_release(IntPtr geometry);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
    public static extern nuint cairn_geometry_bytes(IntPtr geometry);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
    public static extern void cairn_bytes_release(RawBytes* bytes);
}

[StructLayout(LayoutKind.Sequential)]
internal readonly struct Status
{
    private readonly ErrorCode _code;
    private readonly IntPtr _message;

    public bool IsOk => _code == ErrorCode.None;

    /// <summary>Throws what a callback threw during the call, or else the call's own failure.</summary>
    public void Check()
    {
        Callbacks.Rethrow();
        if (!IsOk) throw new CairnException(_code, Marshal.PtrToStringUTF8(_message));
    }
}

[StructLayout(LayoutKind.Sequential)]
internal readonly unsafe struct RawBytes
{
    private readonly byte* _data;
    private readonly nuint _size;
    private readonly IntPtr _owner;

    public ReadOnlySpan<byte> Span => new(_data, checked((int)_size));
}
