using System;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using static Cairn.Tests.Support;

namespace Cairn.Tests
{
    internal static class ThreadTests
    {
        public static void ManyThreadsQueryOneWorld()
        {
            using World world = WithGround();
            BodyId[] stack = Enumerable.Range(0, 4).Select(i => world.AddCrate(0, 1 + 2 * i)).ToArray();
            Parallel.For(0, 4000, i =>
            {
                BodyId wanted = stack[i % 4];
                bool Accept(in ContactSide side) => side.Body == wanted && world.CastRayAny(Downward);
                Equal(wanted, world.CastRay(Downward, new QueryFilter { Accept = Accept })?.Body);
            });
        }

        public static void OfTwoThreadsThatChangeAWorldAtOnceOneIsRefused()
        {
            using World world = WithGround();
            using var driver = new Driver(world);
            static int Repeat(int times, Action<int> change) => Enumerable.Range(0, times).Count(i =>
            {
                try
                {
                    change(i);
                    return true;
                }
                catch (CairnException refusal) when (refusal.Code == ErrorCode.WorldLocked)
                {
                    return false;
                }
            });
            Task<int> adding = Task.Run(() => Repeat(2000, i => world.AddCrate(40 + 2 * i)));
            int steps = 0;
            while (!adding.IsCompleted) steps += Repeat(1, _ => driver.Step(1.0 / 60));
            Equal(((ulong)steps, 1 + adding.Result), (world.StepCount, world.BodyCount));
            GoesOn(world);
        }

        public static void ACallIsRefusedWhileAnotherThreadChangesTheWorld()
        {
            var memory = new CountedMemory();
            using var simulation = new Simulation();
            simulation.Init(new WorldDef { Allocator = memory.Allocator });
            (World world, Driver driver) = (simulation.World, simulation.Driver);
            Task? meanwhile = null;
            memory.OnAllocation = () => meanwhile ??= OnAnotherThread(() =>
            {
                Refused(ErrorCode.WorldLocked, () => world.CastRay(Downward));
                Refused(ErrorCode.WorldLocked, () => driver.PopEvent());
                Refused(ErrorCode.WorldLocked, simulation.Cleanup);
            });
            world.AddCrate();
            meanwhile!.Wait();
            Equal(1, world.BodyCount);
        }

        public static void AChangeIsRefusedWhileAnotherThreadReadsTheWorld()
        {
            var memory = new CountedMemory();
            using World world = WithGround(new WorldDef { Allocator = memory.Allocator });
            BodyId crate = world.AddCrate();
            Task? meanwhile = null;
            memory.OnAllocation = () => meanwhile ??= OnAnotherThread(() =>
            {
                Refused(ErrorCode.WorldLocked, () => world.RemoveBody(crate));
                Expect(world.Contains(crate));
            });
            world.Save();
            meanwhile!.Wait();
            GoesOn(world);
        }

        public static void AHookAndAFilterMayHaveOtherThreadsReadTheWorld()
        {
            using World world = WithGround(new WorldDef { Threads = 2 });
            using var driver = new Driver(world);
            BodyId crate = world.AddCrate();
            Ray[] rays = Enumerable.Repeat(Downward, 2000).ToArray();
            var hits = new QueryHit[rays.Length];
            var filter = new QueryFilter { Accept = (in ContactSide side) => world.Contains(side.Body) };
            int reads = 0;
            void Read() => OnAnotherThread(() => reads += world.Contains(crate) ? 1 : 0).Wait();
            world.SetContactFilter((in ContactSide a, in ContactSide b) =>
            {
                Read();
                world.SetContactSurface(new PairSurface { Friction = 0 });
                return PairRule.Collide;
            });
            driver.Step(1.5 / 60, () =>
            {
                Read();
                world.CastRays(rays, hits, filter);
                world.SetUserData(crate, 7);
            });
            Equal((2, 7UL), (reads, world.UserData(crate)));
            Expect(hits.All(hit => hit.Body == crate));
        }

        public static void ADriverThatIsDisposedDuringAChangeWaitsForItsEnd()
        {
            var memory = new CountedMemory();
            using var world = new World(new WorldDef { Allocator = memory.Allocator });
            var driver = new Driver(world);
            var disposing = new Thread(driver.Dispose);
            bool? endedEarly = null;
            memory.OnAllocation = () =>
            {
                if (endedEarly is not null) return;
                disposing.Start();
                endedEarly = disposing.Join(50);
            };
            world.AddCrate();
            disposing.Join();
            Equal(false, endedEarly);
            using var next = new Driver(world);
        }

        /// <summary>The collector may likewise finalize a prefab during the last call on it.</summary>
        public static void AResultIsWholeThoughItsSourceIsDisposedMeanwhile()
        {
            const int Hulls = 1000;
            using var world = new World();
            ColliderDef Piece(int i) => new() { Shape = Cairn3D.MakeHull(Tetrahedron.Select(v => v * i).ToArray()) };
            ColliderDef[] pieces = Enumerable.Range(1, Hulls).Select(Piece).ToArray();
            byte[] saved = world.SaveBody(world.AddBody(new BodyDef { Kind = BodyKind.Fixed }, pieces));
            for (int round = 0; round < 10; round++)
            {
                var memory = new CountedMemory();
                var prefab = Prefab.Load(saved, memory.Allocator);
                ColliderDef[] read = prefab.Colliders();
                Task disposing = Task.Delay(2).ContinueWith(_ => prefab.Dispose(), TaskScheduler.Default);
                Throws<ObjectDisposedException>(() =>
                {
                    while (true)
                    {
                        Free(read);
                        read = prefab.Colliders();
                    }
                });
                disposing.Wait();
                Equal(0, memory.Blocks);
            }

            static void Free(ColliderDef[] colliders)
            {
                foreach (ColliderDef each in colliders)
                {
                    Expect(each.Shape.TryGet(out Hull hull) && Cairn3D.Contains(hull, new Pose(), new(0.1, 0.1, 0.1)));
                    hull.Geometry!.Dispose();
                }
            }
        }

        /// <summary>The task has ended, and holds what it threw.</summary>
        private static Task OnAnotherThread(Action action)
        {
            var task = new Task(action);
            var thread = new Thread(() => task.RunSynchronously());
            thread.Start();
            thread.Join();
            return task;
        }
    }
}
