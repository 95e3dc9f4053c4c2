using System;
using System.Collections.Generic;
using System.Diagnostics;

namespace Cairn.Tests
{
    internal static class Support
    {
        public const float Tick = 1F / 60;

        public static readonly Vec3[] Tetrahedron = { new(0, 0, 0), new(1, 0, 0), new(0, 1, 0), new(0, 0, 1) };
        public static readonly Ray Downward = new() { Origin = new(0, 10, 0), Travel = new(0, -20, 0) };

        public static void Expect(bool condition, string failure = "a condition does not hold")
        {
            if (!condition) throw new InvalidOperationException(failure);
        }

        public static void Equal<T>(T expected, T actual) =>
            Expect(EqualityComparer<T>.Default.Equals(expected, actual), $"expected {expected}, and got {actual}");

        public static void Near(double expected, double actual, double tolerance) =>
            Expect(Math.Abs(expected - actual) <= tolerance, $"expected about {expected}, and got {actual}");

        public static T Throws<T>(Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T thrown)
            {
                return thrown;
            }
            throw new InvalidOperationException($"expected a {typeof(T).Name}");
        }

        public static void Refused(ErrorCode code, Action action)
        {
            CairnException thrown = Throws<CairnException>(action);
            Equal(code, thrown.Code);
            Expect(thrown.Message.Length > 0);
        }

        public static World WithGround(WorldDef? def = null)
        {
            var world = new World(def);
            world.AddBody(new BodyDef { Kind = BodyKind.Fixed }, new ColliderDef { Shape = new Plane() });
            return world;
        }

        public static BodyId AddCrate(this World world, double x = 0, double y = 0.5) =>
            world.AddBody(new BodyDef { Position = new(x, y, 0) }, new ColliderDef { Shape = new Box() });

        public static ColliderId ColliderOf(this World world, BodyId body)
        {
            Span<ColliderId> colliders = stackalloc ColliderId[1];
            Equal(1, world.Colliders(body, colliders));
            return colliders[0];
        }

        public static void Play(this World world, int steps)
        {
            for (int i = 0; i < steps; i++) world.Step(Tick);
        }

        /// <summary>A new crate falls, and comes to rest on the ground.</summary>
        public static void GoesOn(World world)
        {
            BodyId crate = world.AddCrate(30, 1);
            world.Play(90);
            Near(0.5, world.Pose(crate).Position.Y, 0.01);
        }

        public static string OutputOf(string program, string arguments)
        {
            using Process child = Process.Start(
                new ProcessStartInfo(program, arguments) { RedirectStandardOutput = true, UseShellExecute = false })!;
            string printed = child.StandardOutput.ReadToEnd();
            child.WaitForExit();
            Equal(0, child.ExitCode);
            return printed;
        }

        public static void Collect()
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
            GC.Collect();
        }
    }
}
