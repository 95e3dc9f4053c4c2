using System;
using static Cairn.Tests.Support;

namespace Cairn.Tests
{
    internal static class ErrorTests
    {
        public static void BadInputIsRefusedAndChangesNothing()
        {
            using World world = WithGround();
            BodyId gone = world.AddCrate(), crate = world.AddCrate(5);
            world.RemoveBody(gone);
            ulong hash = world.Hash();

            Refused(ErrorCode.StaleHandle, () => world.Pose(gone));
            Refused(ErrorCode.StaleHandle, () => world.ApplyImpulse(default, new(1, 0, 0)));
            Refused(ErrorCode.InvalidArgument, () => world.Step(float.NaN));
            Refused(ErrorCode.InvalidArgument, () => world.SetKind(crate, (BodyKind)7));
            Refused(ErrorCode.InvalidArgument, () => world.AddCollider(crate, new ColliderDef { Shape = new Hull() }));
            Refused(ErrorCode.DamagedData, () => world.Load(world.Save().AsSpan(0, 40)));
            Refused(ErrorCode.InvalidArgument, () => _ = new World(new WorldDef { UnitsPerMeter = -1 }));
            Throws<ArgumentNullException>(() => world.FirstDifference(null!));
            Throws<ArgumentNullException>(() => world.RemoveRagdoll(null!));
            Throws<ArgumentNullException>(() => world.Save(null!));

            Equal(hash, world.Hash());
            GoesOn(world);
        }

        public static void SpansOfTheWrongLengthAreRefused()
        {
            using World world = WithGround();
            BodyId crate = world.AddCrate();
            Refused(ErrorCode.InvalidArgument, () => world.Poses(new[] { crate, crate }, new Pose[1]));
            Refused(ErrorCode.InvalidArgument, () => world.CastRays(new[] { Downward, Downward }, new QueryHit[1]));
            Refused(ErrorCode.InvalidArgument, () => Cairn3D.MakeMesh(Tetrahedron, new uint[] { 0, 1 }));
            Refused(ErrorCode.InvalidArgument, () => Cairn3D.MakeVoxels(new(2, 2, 2), new byte[7]));
            Throws<IndexOutOfRangeException>(() => _ = new JointDef().Linear[3]);
            GoesOn(world);
        }

        public static void AStructWithoutItsDefaultsIsRefusedByName()
        {
            using World world = WithGround();
            static void Names(string type, Action action) =>
                Expect(Throws<ArgumentException>(action).Message.Contains(type));
            Names("new BodyDef()", () => world.AddBody(default));
            Names("new ColliderDef()", () => world.AddBody(new BodyDef(), new ColliderDef[2]));
            Names("new Material()", () => world.AddBody(new BodyDef(), new ColliderDef { Material = default }));
            Names("new Settings()", () => _ = new World(new WorldDef { Settings = default }));
            Names("new QueryFilter()", () => world.CastRay(Downward, default(QueryFilter)));
            Equal(1, world.BodyCount);
            BodyId walker = world.AddCharacter(new(0, 0, 0));
            var state = new BodyState { Character = default(CharacterState) };
            Names("new CharacterState()", () => world.SetState(walker, state));
        }

        public static void AStepThrowsWhatItsFilterThrewOnceItHasEnded()
        {
            using World world = WithGround();
            BodyId[] crates = { world.AddCrate(0), world.AddCrate(3), world.AddCrate(6) };
            var thrown = new FormatException();
            BodyId faulty = default;
            world.SetContactFilter((in ContactSide a, in ContactSide b) =>
            {
                if (faulty != default) return world.Contains(a.Body) ? PairRule.Ignore : PairRule.Collide;
                faulty = Array.IndexOf(crates, a.Body) >= 0 ? a.Body : b.Body;
                throw thrown;
            });
            Equal(thrown, Throws<FormatException>(() => world.Step(Tick)));
            Equal(1UL, world.StepCount);

            world.Play(60);
            foreach (BodyId crate in crates) Equal(crate == faulty, world.Pose(crate).Position.Y > 0);
            world.SetContactFilter(null);
            GoesOn(world);
        }

        public static void AFilterMayNotChangeTheWorldOrReplaceItself()
        {
            using World world = WithGround();
            BodyId crate = world.AddCrate();
            int calls = 0;
            world.SetContactFilter((in ContactSide a, in ContactSide b) =>
            {
                calls++;
                Refused(ErrorCode.WorldLocked, () => world.RemoveBody(crate));
                Refused(ErrorCode.WorldLocked, () => world.SetContactFilter(null));
                Collect();
                return PairRule.Collide;
            });
            GoesOn(world);
            Equal(2, calls);
        }

        public static void AFilterThatGivesNoRuleIsAnError()
        {
            using World world = WithGround();
            world.AddCrate();
            world.SetContactFilter((in ContactSide a, in ContactSide b) => (PairRule)9);
            Expect(Throws<InvalidOperationException>(() => world.Step(Tick)).Message.Contains("PairRule"));
        }

        public static void AQueryThrowsWhatItsPredicateThrewOnAnyThread()
        {
            using World world = WithGround(new WorldDef { Threads = 3 });
            var filter = new QueryFilter { Accept = (in ContactSide side) => throw new FormatException() };
            var rays = new Ray[2000];
            Array.Fill(rays, Downward);
            Throws<FormatException>(() => world.CastRay(Downward, filter));
            Throws<FormatException>(() => world.CastRays(rays, new QueryHit[rays.Length], filter));
            Expect(world.CastRayAny(Downward));
            GoesOn(world);
        }

        public static void AFrameThrowsWhatItsHookThrewOnceItHasEnded()
        {
            using World world = WithGround();
            using var driver = new Driver(world);
            int calls = 0;
            var first = Throws<FormatException>(() => driver.Step(3.5 / 60, () =>
            {
                Equal((ulong)calls++, world.StepCount);
                throw new FormatException($"{calls}");
            }));
            Equal(("1", 3, 3UL), (first.Message, calls, world.StepCount));
            GoesOn(world);
        }

        public static void ADrawingThrowsWhatItsSinkThrew()
        {
            using World world = WithGround();
            world.AddCrate();
            static void Lines(ReadOnlySpan<Position> points, in DrawLabel label) => throw new FormatException();
            Throws<FormatException>(() => world.DebugDraw(new DrawOptions(), new DrawSink { Lines = Lines }));
            GoesOn(world);
        }
    }
}
