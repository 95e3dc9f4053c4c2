using System;
using System.Buffers;
using System.Collections.Generic;
using System.Linq;
using static Cairn.Tests.Support;

namespace Cairn.Tests
{
    /// <summary>Each form that an argument or a result can have.</summary>
    internal static class CallTests
    {
        public static void ASteadyFrameAllocatesNothing()
        {
            using World world = WithGround();
            using var driver = new Driver(world);
            BodyId[] crates = Enumerable.Range(0, 20).Select(i => world.AddCrate(2 * i)).ToArray();
            foreach (BodyId crate in crates) world.SetUserData(crate, crate.Index + 1);
            SoftMesh grid = Cairn3D.MakeClothGrid(1, 1, 4, 4);
            BodyId cloth = world.AddSoftBody(new SoftBodyDef { Mesh = grid, Position = new(0, 1, 9) });
            Hull hull = Cairn3D.MakeHull(Tetrahedron);
            var (poses, hits, points) = (new Pose[20], new QueryHit[2], new Vec3[16]);
            var packet = new ArrayBufferWriter<byte>();
            var seen = new int[8];
            world.SetContactFilter((in ContactSide a, in ContactSide b) =>
                seen[0]++ < 0 ? PairRule.Ignore : PairRule.Collide);
            var filter = new QueryFilter { Accept = (in ContactSide side) => ++seen[1] > 0 };
            var sink = new DrawSink { Lines = (ReadOnlySpan<Position> lines, in DrawLabel label) => seen[2]++ };
            Action push = () => world.ApplyForce(crates[0], new(0, 20000, 0));

            void Frame()
            {
                Checkpoint before = world.Checkpoint();
                world.AddBody(new BodyDef { Position = new(-5, 0, 0) }, new ColliderDef { Shape = hull });
                driver.Step(2.0 / 60, push);
                seen[3] += world.Moves().Length;
                _ = world.ContactEvents();
                while (driver.PopEvent() is { } queued) seen[4] += queued.TryGet(out ContactEvent _) ? 1 : 0;
                driver.InterpolatedPoses(crates, poses);
                world.CastRays(stackalloc[] { Downward, Downward }, hits, filter);
                seen[5] += world.CastShape(hull, new Pose { Position = new(0, 9, 0) }, new(0, -9, 0)).HasValue ? 1 : 0;
                world.SoftPositions(cloth, points);
                world.DebugDraw(new DrawOptions(), sink);
                packet.Clear();
                world.ChangesOf(crates, before, packet);
                seen[6] += packet.WrittenCount;
                seen[7] += world.Restore(before).Removed.Length;
                world.Release(before);
                world.Hash();
            }

            for (int i = 0; i < 5; i++) Frame();
            Array.Clear(seen, 0, seen.Length);
            long start = GC.GetAllocatedBytesForCurrentThread();
            for (int i = 0; i < 100; i++) Frame();
            Equal(0, GC.GetAllocatedBytesForCurrentThread() - start);
            Expect(seen.All(count => count > 0), string.Join(" ", seen));

            // The count does see an allocation.
            start = GC.GetAllocatedBytesForCurrentThread();
            Expect(world.Save().Length <= GC.GetAllocatedBytesForCurrentThread() - start);
        }

        public static void OptionalFieldsAndFlagsComeBackAsTheyWent()
        {
            using var world = new World();
            var def = new BodyDef { Mass = { Mass = 7 }, Locks = { LinearY = true }, Dominance = -3 };
            (def.Bullet, def.UserData) = (true, ulong.MaxValue);
            BodyId body = world.AddBody(def, new ColliderDef { Shape = new Box(), Water = null });
            BodyDef read = world.BodyDef(body);
            Equal((true, false, true), (read.Locks.LinearY, read.Locks.LinearX, read.Bullet));
            Equal((7F, -3, ulong.MaxValue), (read.Mass.Mass!.Value, (int)read.Dominance, read.UserData));
            Equal(null, read.SleepSpeed);

            world.SetSleepSpeed(body, 0);
            Equal(0, world.BodyDef(body).SleepSpeed);
            world.SetMass(body, new MassDef());
            Near(1000, world.MassProperties(body).Mass, 1e-3);
            world.SetLocks(body, new AxisLocks { AngularZ = true });
            Equal((false, true), (world.BodyDef(body).Locks.LinearY, world.BodyDef(body).Locks.AngularZ));
        }

        public static void AnArrayInAStructIsEditedInPlace()
        {
            using var world = new World();
            BodyId crate = world.AddCrate(0, 5);
            JointDef slider = Cairn3D.WeldJoint(world.EndsAt(null, crate, world.Pose(crate)));
            slider.Linear[1].Limit = new Limit { Low = -2, High = 0 };
            JointId joint = world.AddJoint(slider);
            Equal(slider.Linear, world.JointDef(joint).Linear);
            Expect(slider.Linear != slider.Angular);
            world.Play(120);
            Near(-2, world.ReadJoint(joint).Linear[1], 0.01);
            Near(3, world.Pose(crate).Position.Y, 0.01);
        }

        public static void ASpanTakesWhatFitsAndTheCountIsOfAll()
        {
            using World world = WithGround();
            BodyId top = world.AddCrate(0, 4), bottom = world.AddCrate(0, 2);
            var hits = new QueryHit[3];
            Equal(3, world.CastRayAll(Downward, hits.AsSpan(0, 2)));
            Equal((top, bottom, default(BodyId)), (hits[0].Body, hits[1].Body, hits[2].Body));
            Near(2.5, hits[1].Point.Y, 1e-5);
            Equal(3, world.Bodies(default));
            var notTop = new QueryFilter { Accept = (in ContactSide side) => side.Body != top };
            Equal(bottom, world.CastRay(Downward, notTop)?.Body);
            Equal(null, world.CastRay(new Ray { Origin = new(9, 1, 0), Travel = new(0, 1, 0) }));
        }

        public static void ARestoreReportsEachList()
        {
            using var world = new World();
            BodyId[] falling = Enumerable.Range(0, 40).Select(i => world.AddCrate(2 * i)).ToArray();
            Checkpoint before = world.Checkpoint();
            BodyId added = world.AddCrate(-9);
            world.RemoveBody(falling[0]);
            world.Step(Tick);
            RestoreReport report = world.Restore(before);
            Equal(falling[0], report.Returned.ToArray().Single().Body);
            Equal(added, report.Removed.ToArray().Single().Body);
            Expect(new HashSet<BodyId>(report.Moved.ToArray().Select(move => move.Body)).SetEquals(falling.Skip(1)));
            Expect(report.Moved.ToArray().All(move => move.Pose.Position.Y == 0.5 && move.Previous.Position.Y < 0.5));
        }

        public static void AMeshHasTheMaterialsOfItsOptions()
        {
            using var world = new World();
            Vec3[] corners = { new(-9, 0, -9), new(-9, 0, 9), new(9, 0, 9), new(9, 0, -9) };
            var options = new MeshOptions
            {
                Materials = new[] { new Material { Id = 5 }, new Material { Id = 6 } },
                TriangleMaterials = new byte[] { 1, 0 },
            };
            Mesh mesh = Cairn3D.MakeMesh(corners, new uint[] { 0, 1, 2, 0, 2, 3 }, options);
            world.AddBody(new BodyDef { Kind = BodyKind.Fixed }, new ColliderDef { Shape = mesh });
            uint? At(double x) => world.CastRay(new Ray { Origin = new(x, 1, 0), Travel = new(0, -2, 0) })?.MaterialId;
            Equal((6U, 5U), (At(-3), At(3)));
        }

        public static void PiecesOfAnOutlineHaveItsArea()
        {
            Vec2[] outline = { new(0, 0), new(2, 0), new(2, 1), new(1, 1), new(1, 2), new(0, 2) };
            var pieces = new Polygon[6];
            int count = Cairn2D.SplitOutline(outline, pieces);
            Collect();
            static float Area(Vec2[] v) => v.Select((a, i) => Cairn2D.Cross(a, v[(i + 1) % v.Length])).Sum() / 2;
            Near(3, pieces.Take(count).Sum(piece => Area(Cairn2D.VerticesOf(piece))), 1e-5);
        }

        public static void ARagdollHasTheMassOfItsBones()
        {
            using var world = new World();
            Bone[] bones = Cairn3D.Humanoid(mass: 90);
            Ragdoll doll = world.AddRagdoll(bones);
            Equal((bones.Length, default(JointId)), (doll.Bodies.Length, doll.Joints[0]));
            Expect(world.Contains(doll.Joints[bones.Length - 1]));
            Near(90, doll.Bodies.ToArray().Sum(body => world.MassProperties(body).Mass), 1e-2);
            world.RemoveRagdoll(doll);
            Equal(0, world.BodyCount);
        }

        public static void AParkedCarRestsItsWeightOnItsWheels()
        {
            using World world = WithGround();
            BodyId car = world.AddVehicle(new VehiclePlan { Position = new(0, 1, 0), Mass = 1200 });
            world.Play(240);
            var wheels = new WheelReading[4];
            Equal(4, world.ReadWheels(car, wheels));
            Near(1200 * 9.81, wheels.Sum(wheel => wheel.State.Load), 1200 * 9.81 * 0.01);
            Expect(wheels.All(wheel => wheel.Ground?.Normal == new Vec3(0, 1, 0)));
        }

        public static void APrefabMakesTheSameBodyAgain()
        {
            using var world = new World();
            var pyramid = new ColliderDef { Shape = Cairn3D.MakeHull(Tetrahedron), Density = 600 };
            BodyId original = world.AddBody(new BodyDef(), new[] { pyramid, new ColliderDef { Shape = new Box() } });
            Prefab prefab = Prefab.Load(world.SaveBody(original));
            (BodyDef body, ColliderDef[] colliders) = (prefab.Body, prefab.Colliders());
            prefab.Dispose();
            Equal((ShapeType.Hull, ShapeType.Box), (colliders[0].Shape.Type, colliders[1].Shape.Type));
            Expect(!colliders[0].Shape.TryGet(out Box _));
            Near(600.0 / 6 + 1000, world.MassProperties(world.AddBody(body, colliders)).Mass, 1e-2);
        }

        public static void ADifferenceNamesItsField()
        {
            using World ours = WithGround(), theirs = WithGround();
            BodyId crate = ours.AddCrate();
            theirs.SetLinearVelocity(theirs.AddCrate(), new(1, 0, 0));
            Difference difference = ours.FirstDifference(theirs);
            Equal(("linear_velocity", crate), (difference.Field, difference.Body));
        }

        public static void ABoxIsDrawnAtItsCornersIn2D()
        {
            using var world = new World2D();
            var square = new ColliderDef2D { Shape = new Box2D() };
            BodyId box = world.AddBody(new BodyDef2D { Position = new(10, 20) }, square);
            var corners = new HashSet<Position2D>();
            void Lines(ReadOnlySpan<Position2D> points, in DrawLabel label)
            {
                Equal(box, label.Body);
                corners.UnionWith(points.ToArray());
            }
            world.DebugDraw(new DrawOptions2D(), new DrawSink2D { Lines = Lines });
            Position2D[] expected = { new(9.5, 19.5), new(9.5, 20.5), new(10.5, 19.5), new(10.5, 20.5) };
            Expect(corners.SetEquals(expected));
        }
    }
}
