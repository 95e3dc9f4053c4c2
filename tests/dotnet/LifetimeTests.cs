using System;
using System.Threading;
using static Cairn.Tests.Support;

namespace Cairn.Tests
{
    internal static class LifetimeTests
    {
        public static void DisposingAWorldFreesItAndItsDrivers()
        {
            var memory = new CountedMemory();
            World world = WithGround(new WorldDef { Allocator = memory.Allocator });
            var driver = new Driver(world);
            world.AddCrate(0, 5);
            driver.Step(Tick);
            ReadOnlySpan<BodyMove> moves = world.Moves();
            Expect(memory.Blocks > 0);

            world.Dispose();
            world.Dispose();
            Equal(0, memory.Blocks);
            Equal(5, moves[0].Previous.Position.Y);
            Throws<ObjectDisposedException>(() => world.Step(Tick));
            Throws<ObjectDisposedException>(() => driver.Step(Tick));
            Throws<ObjectDisposedException>(() => _ = new Driver(world));
        }

        public static void AForgottenWorldIsFreedThoughItsFilterRefersToIt()
        {
            var memory = new CountedMemory();
            Forget(() =>
            {
                World world = WithGround(new WorldDef { Allocator = memory.Allocator });
                world.SetContactFilter((in ContactSide a, in ContactSide b) => (PairRule)(world.BodyCount % 2));
                Hull hull = Cairn3D.MakeHull(Tetrahedron, new HullOptions { Allocator = memory.Allocator });
                world.AddBody(new BodyDef(), new ColliderDef { Shape = hull });
                new Driver(world).Step(Tick);
                Expect(memory.Blocks > 0);
            });
            Equal(0, memory.Blocks);
        }

        public static void ADriverKeepsItsWorldAndThatItsFilter()
        {
            Driver? driver = null;
            int calls = 0;
            Forget(() =>
            {
                World world = WithGround();
                world.AddCrate();
                world.SetContactFilter((in ContactSide a, in ContactSide b) => (PairRule)calls++);
                driver = new Driver(world);
            });
            driver!.Step(0.02);
            Equal(1, calls);
        }

        public static void AWorldThatIsDisposedInItsOwnCallbackLastsToTheEndOfTheCall()
        {
            var memory = new CountedMemory();
            World world = WithGround(new WorldDef { Allocator = memory.Allocator });
            var driver = new Driver(world);
            world.AddCrate();
            world.SetContactFilter((in ContactSide a, in ContactSide b) =>
            {
                world.Dispose();
                Expect(memory.Blocks > 0);
                return PairRule.Collide;
            });
            driver.Step(0.1);
            Equal(0, memory.Blocks);
        }

        public static void AGeometryLastsAsLongAsAnythingHoldsIt()
        {
            var memory = new CountedMemory();
            using var world = new World();
            Hull made = Cairn3D.MakeHull(Tetrahedron, new HullOptions { Allocator = memory.Allocator });
            BodyId body = world.AddBody(new BodyDef(), new ColliderDef { Shape = made });
            made.Geometry!.Dispose();
            Throws<ObjectDisposedException>(() => world.AddBody(new BodyDef(), new ColliderDef { Shape = made }));

            Expect(world.ColliderDef(world.ColliderOf(body)).Shape.TryGet(out Hull read));
            world.RemoveBody(body);
            world.Dispose();
            Expect(Cairn3D.Contains(read, new Pose(), new(0.1, 0.1, 0.1)));
            Expect(memory.Blocks > 0);
            read.Geometry!.Dispose();
            Equal(0, memory.Blocks);
        }

#if NET // Mono's collector takes no notice
        public static void ForgottenGeometriesBringACollectionAndDisposedOnesDoNot()
        {
            var heights = new float[256 * 256];
            var hill = new GridRegion { Columns = 256, Rows = 128 };
            HeightField flat = Cairn3D.MakeHeightField(heights, 256);
            bool Collects(Action<Geometry> drop)
            {
                Collect();
                int before = GC.CollectionCount(0);
                for (int i = 1; i <= 300 && GC.CollectionCount(0) == before; i++) // over 38 MB of samples
                {
                    Array.Fill(heights, i);
                    drop(Cairn3D.WithHeights(flat, hill, heights.AsSpan(0, 256 * 128)).Geometry!);
                }
                return GC.CollectionCount(0) > before;
            }
            Expect(!Collects(geometry => geometry.Dispose()));
            Expect(Collects(_ => { }));
        }
#endif

        public static void ASimulationLendsItsWorld()
        {
            var simulation = new Simulation();
            Refused(ErrorCode.NotReady, () => _ = simulation.World);
            simulation.Init();
            World world = simulation.World;
            BodyId old = world.AddCrate();
            simulation.Rebuild();
            Equal(world, simulation.World);
            Refused(ErrorCode.StaleHandle, () => world.Pose(old));

            int calls = 0;
            world.AddCrate();
            world.AddCrate();
            world.SetContactFilter((in ContactSide a, in ContactSide b) => (PairRule)calls++);
            world.Dispose();
            Collect();
            simulation.Step(0.02);
            Equal((1, 2), (calls, simulation.World.BodyCount));

            world = simulation.World;
            Driver driver = simulation.Driver;
            simulation.Cleanup();
            Throws<CairnException>(() => world.AddCrate());
            Throws<CairnException>(() => driver.Step(Tick));
            simulation.Dispose();
            Throws<ObjectDisposedException>(() => world.AddCrate());
        }

        public static void AReplayLendsAWorldThatCanOnlyBeRead()
        {
            using World world = WithGround();
            world.StartRecording();
            world.AddCrate(0, 2);
            world.Play(10);
            using var replay = new Replay(world.Recording());
            Throws<InvalidOperationException>(() => replay.World.AddCrate());
            Throws<InvalidOperationException>(() => _ = new Driver(replay.World));
            while (!replay.IsFinished) Equal(replay.Next().RecordedHash, replay.World.Hash());
            Equal(null, world.FirstDifference(replay.World).Field);
            replay.Seek(3);
            Equal(4UL, replay.Next().Step);
        }

        /// <summary>On another thread, so that nothing on this one's stack keeps what it makes.</summary>
        private static void Forget(Action action)
        {
            var thread = new Thread(() => action());
            thread.Start();
            thread.Join();
            Collect();
            Collect();
        }
    }
}
