using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace Cairn.Tests
{
    /// <summary>An allocator that counts the blocks that the engine has not given back.</summary>
    internal sealed class CountedMemory
    {
        private static readonly AllocateFunction Allocating = Allocate;
        private static readonly ReleaseFunction Releasing = Release;

        private int _blocks;

        private delegate IntPtr AllocateFunction(IntPtr context, nint size, nint alignment);
        private delegate void ReleaseFunction(IntPtr context, IntPtr memory, nint size, nint alignment);

        public int Blocks => _blocks;

        /// <summary>A way to act in the midst of a call. It must not throw.</summary>
        public Action? OnAllocation { get; set; }

        public Allocator Allocator => new()
        {
            Allocate = Marshal.GetFunctionPointerForDelegate(Allocating),
            Release = Marshal.GetFunctionPointerForDelegate(Releasing),
            Context = GCHandle.ToIntPtr(GCHandle.Alloc(this)),
        };

        private static CountedMemory Of(IntPtr context) => (CountedMemory)GCHandle.FromIntPtr(context).Target!;

        [MonoPInvokeCallback(typeof(AllocateFunction))]
        private static IntPtr Allocate(IntPtr context, nint size, nint alignment)
        {
            Of(context).OnAllocation?.Invoke();
            Interlocked.Increment(ref Of(context)._blocks);
            nint room = alignment + IntPtr.Size;
            nint block = Marshal.AllocHGlobal(size + room);
            nint aligned = (block + room) / alignment * alignment;
            Marshal.WriteIntPtr(aligned, -IntPtr.Size, block);
            return aligned;
        }

        [MonoPInvokeCallback(typeof(ReleaseFunction))]
        private static void Release(IntPtr context, IntPtr memory, nint size, nint alignment)
        {
            Interlocked.Decrement(ref Of(context)._blocks);
            Marshal.FreeHGlobal(Marshal.ReadIntPtr(memory, -IntPtr.Size));
        }

        [AttributeUsage(AttributeTargets.Method)]
        private sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type type) => Type = type;

            public Type Type { get; }
        }
    }
}
