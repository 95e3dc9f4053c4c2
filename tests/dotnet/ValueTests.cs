using System.Diagnostics;
using System.Linq;
using System.Numerics;
#if NET
using System.Text.Json;
#endif
using static Cairn.Tests.Support;

namespace Cairn.Tests
{
    /// <summary>What structs do without a world.</summary>
    internal static class ValueTests
    {
        public static void StructsAreEqualIfTheirFieldsAre()
        {
            Material a = new(), b = new() { StaticFriction = 2 };
            Expect(a != b);
            b.StaticFriction = null;
            Expect(a == b && a.GetHashCode() == b.GetHashCode());
            Equal(new Vec3(0, 1, 0).GetHashCode(), new Vec3(-0F, 1, 0).GetHashCode());
        }

        /// <summary>Immutable and concurrent collections go through their items in the order of those.</summary>
        public static void HashCodesAreTheSameInEveryProcess()
        {
            using var self = Process.GetCurrentProcess();
            string arguments = $"\"{typeof(Program).Assembly.Location}\" {nameof(HashCodes)}";
            Equal(HashCodes(), OutputOf(self.MainModule!.FileName, arguments));
        }

        /// <summary>Of 8,000 random codes, two are the same once in 130 tries.</summary>
        public static void ThePointsOfAGridHaveHashCodesOfTheirOwn()
        {
            var codes = Enumerable.Range(0, 8000).Select(i => new Vec3(i % 20, i / 20 % 20, i / 400).GetHashCode());
            Expect(codes.Distinct().Count() >= 7998);
        }

        public static void EveryStructPrintsWhatItHolds()
        {
            Equal("(1, 2.5, 3)", new Vec3(1, 2.5F, 3).ToString());
            Equal("(Friction = 0.5, Restitution = null)", new PairSurface { Friction = 0.5F }.ToString());
            Equal("Sphere (Radius = 2)", ((Shape)new Sphere { Radius = 2 }).ToString());
            Expect($"{new ColliderDef { Shape = new Plane() }}".Contains("Shape = Plane (), Position = (0, 0, 0)"));
            Expect($"{new Difference { Field = "mass" }}".Contains("Field = mass"));
            Expect($"{new MeshOptions { Materials = new Material[3] }}".Contains("Materials = [3 items]"));
        }

#if NET
        public static void ADefinitionPassesWholeThroughJson()
        {
            var options = new JsonSerializerOptions { IncludeFields = true };
            void Passes<T>(T value) =>
                Equal(value, JsonSerializer.Deserialize<T>(JsonSerializer.Serialize(value, options), options));
            Passes(Cairn3D.HingeJoint(new JointEnds(), new JointAxis { Motor = { MaxForce = 5, Position = 1 } }));
            Passes(new VehicleDef { Gearbox = { Ratios = { [5] = 0.7F } }, AntiLock = false });
        }
#endif

        public static void VectorsAgreeWithSystemNumerics()
        {
            Vector3 a = new(1, 2, 3), b = new(-4, 0.5F, 8);
            Equal<Vector3>(a + b * 2 - -a, (Vec3)a + 2 * (Vec3)b - -(Vec3)a);
            Equal<Vector2>(new Vector2(-7, 3), new Vec2(1, 2) - -new Vec2(-4, 0.5F) * 2);
            Quaternion turn = Quaternion.CreateFromYawPitchRoll(1, 2, 3);
            Near(0, Vector3.Distance(Vector3.Transform(a, turn), Cairn3D.Rotate(turn, a)), 1e-5);
            Position far = new(1e9, 0, 0);
            Equal(b, (Vector3)(far + b - far));
            Equal(new Position(1e9 - 1, -2, -3), far - (Vec3)a);
            Equal(new Position2D(1e9 - 1, -2), new Position2D(1e9, 0) - new Vec2(1, 2));
        }

        internal static string HashCodes() => $"{new BodyId(1, 2, 3).GetHashCode()} {new JointDef().GetHashCode()}";
    }
}
