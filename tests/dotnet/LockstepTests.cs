using System;
using System.Globalization;
using System.IO;
using static Cairn.Tests.Support;

namespace Cairn.Tests
{
    /// <summary>The scenes are those of peer.cpp.</summary>
    internal static class LockstepTests
    {
        private const int BodyCount = 24;

        private static readonly Material Bouncy = new() { Restitution = 0.25F };
        private static readonly JointAxis Driven = new() { Motor = { MaxForce = 500, Speed = 2 } };

        public static void TheSameCallsGiveTheHashOfCppIn3D()
        {
            using World world = Scene();
            (ulong hash, byte[] save) = Peer(3);
            Equal(hash, Play(world));

            using var loaded = new World();
            loaded.Load(save);
            Equal(Peer(3, world.Save()).Hash, Play(loaded));
            Equal(loaded.Hash(), Play(world));
        }

        public static void TheSameCallsGiveTheHashOfCppIn2D()
        {
            using World2D world = Scene2D();
            (ulong hash, byte[] save) = Peer(2);
            Equal(hash, Play(world));

            using var loaded = new World2D();
            loaded.Load(save);
            Equal(Peer(2, world.Save()).Hash, Play(loaded));
            Equal(loaded.Hash(), Play(world));
        }

        public static void ARestoredWorldPlaysTheSameAgain()
        {
            using World world = Scene();
            Checkpoint start = world.Checkpoint();
            ulong before = world.Hash(), after = Play(world);
            Expect(before != after);
            world.Restore(start);
            Equal(before, world.Hash());
            Equal(after, Play(world));
        }

        private static (ulong Hash, byte[] Save) Peer(int dimensions, byte[]? save = null)
        {
            if (save != null) File.WriteAllBytes("from-csharp", save);
            string program = Environment.GetEnvironmentVariable("CAIRN_PEER")!;
            string arguments = $"{dimensions} from-cpp {(save != null ? "from-csharp" : "")}";
            string printed = OutputOf(program, arguments);
            return (ulong.Parse(printed, CultureInfo.InvariantCulture), File.ReadAllBytes("from-cpp"));
        }

        private static World Scene()
        {
            World world = WithGround();
            Shape[] shapes = { new Box(), new Sphere(), new Capsule(), Cairn3D.MakeHull(Tetrahedron) };
            BodyId last = default;
            for (uint i = 0; i < BodyCount; i++)
            {
                Position position = new(0.125 * (i % 5), 1 + 1.5 * i, 0.25 * (i % 3));
                var body = new BodyDef { Position = position, UserData = i + 1 };
                last = world.AddBody(body, new ColliderDef { Shape = shapes[i % 4], Material = Bouncy });
            }
            world.AddJoint(Cairn3D.HingeJoint(world.EndsAt(null, last, world.Pose(last)), Driven));
            world.Walk(world.AddCharacter(new(-3, 0, 0)), new(2, 0, 0));
            world.AddSoftBody(new SoftBodyDef { Mesh = Cairn3D.MakeClothGrid(2, 2, 6, 6), Position = new(4, 1, 0) });
            return world;
        }

        private static World2D Scene2D()
        {
            var world = new World2D();
            var ground = new ColliderDef2D { Shape = new Box2D { HalfExtents = new(50, 0.25F) } };
            world.AddBody(new BodyDef2D { Kind = BodyKind.Fixed }, ground);
            Vec2[] corners = { new(0, 0), new(1, 0), new(0, 1) };
            Shape2D[] shapes = { new Box2D(), new Circle(), new Capsule2D(), Cairn2D.MakePolygon(corners) };
            BodyId last = default;
            for (uint i = 0; i < BodyCount; i++)
            {
                var body = new BodyDef2D { Position = new(0.125 * (i % 5), 1 + 1.5 * i), UserData = i + 1 };
                last = world.AddBody(body, new ColliderDef2D { Shape = shapes[i % 4], Material = Bouncy });
            }
            world.AddJoint(Cairn2D.HingeJoint(world.EndsAt(null, last, world.Pose(last)), Driven));
            return world;
        }

        private static ulong Play(World world)
        {
            BodyId pushed = world.FindBody(1)!.Value;
            for (int step = 0; step < 90; step++)
            {
                world.ApplyForce(pushed, new(9000 * Cairn3D.Sine(step), 0, 0));
                world.Step(Tick);
            }
            return world.Hash();
        }

        private static ulong Play(World2D world)
        {
            BodyId pushed = world.FindBody(1)!.Value;
            for (int step = 0; step < 90; step++)
            {
                world.ApplyForce(pushed, new(9000 * Cairn2D.Sine(step), 0));
                world.Step(Tick);
            }
            return world.Hash();
        }
    }
}
