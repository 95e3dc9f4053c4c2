using System;
using System.Buffers;
using System.Runtime.InteropServices;

namespace Cairn;

/// <summary>To and from C, for the types that api.json leaves to each language. All others are generated.</summary>
internal static unsafe partial class Conversions
{
    public static byte ToC(bool value) => value ? (byte)1 : (byte)0;

    public static IntPtr ToC(Geometry? geometry, Scope scope) => geometry is null ? IntPtr.Zero : scope.Hold(geometry);

    public static RawRagdoll ToC(Ragdoll ragdoll, Scope _) =>
        (ragdoll ?? throw new ArgumentNullException(nameof(ragdoll))).Raw;

    public static RawCallback ToC(QueryPredicate? predicate, Scope scope) => Callbacks.OfPredicate(predicate, scope);

    public static RawDrawSink ToC(DrawSink sink, Scope scope) => Callbacks.OfSink(sink.Lines, sink.Triangles, scope);

    public static RawDrawSink ToC(DrawSink2D sink, Scope scope) => Callbacks.OfSink(sink.Lines, sink.Triangles, scope);

    public static string? FromC(byte* text, bool _, Lists? __) => Marshal.PtrToStringUTF8((IntPtr)text);

    public static Geometry? FromC(IntPtr geometry, bool owned, Lists? _) =>
        geometry == IntPtr.Zero ? null : new Geometry(geometry, owned);

    public static Ragdoll FromC(in RawRagdoll ragdoll, bool _, Lists? __) => new(ragdoll);

    public static byte[] FromC(RawBytes bytes, bool _, Lists? __)
    {
        try
        {
            return bytes.Span.ToArray();
        }
        finally
        {
            Native.cairn_bytes_release(&bytes);
        }
    }

    public static void Append(RawBytes bytes, IBufferWriter<byte> destination)
    {
        try
        {
            destination.Write(bytes.Span);
        }
        finally
        {
            Native.cairn_bytes_release(&bytes);
        }
    }

    public static ArgumentException WithoutDefaults(string type) =>
        new($"This {type} lacks its defaults, as `default` or a new array leaves it. Begin it with `new {type}()`.");
}
