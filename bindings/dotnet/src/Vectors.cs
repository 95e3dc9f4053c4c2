using System.Numerics;

namespace Cairn;

public partial struct Vec3
{
    /// <summary>The sum.</summary>
    public static Vec3 operator +(Vec3 a, Vec3 b) => new(a.X + b.X, a.Y + b.Y, a.Z + b.Z);

    /// <summary>The difference.</summary>
    public static Vec3 operator -(Vec3 a, Vec3 b) => new(a.X - b.X, a.Y - b.Y, a.Z - b.Z);

    /// <summary>The opposite.</summary>
    public static Vec3 operator -(Vec3 a) => new(-a.X, -a.Y, -a.Z);

    /// <summary>Scaled.</summary>
    public static Vec3 operator *(Vec3 a, float factor) => new(a.X * factor, a.Y * factor, a.Z * factor);

    /// <summary>Scaled.</summary>
    public static Vec3 operator *(float factor, Vec3 a) => a * factor;

    /// <summary>The same numbers.</summary>
    public static implicit operator Vec3(Vector3 a) => new(a.X, a.Y, a.Z);

    /// <summary>The same numbers.</summary>
    public static implicit operator Vector3(Vec3 a) => new(a.X, a.Y, a.Z);
}

public partial struct Position
{
    /// <summary>Moved by an offset.</summary>
    public static Position operator +(Position a, Vec3 offset) => new(a.X + offset.X, a.Y + offset.Y, a.Z + offset.Z);

    /// <summary>Moved against an offset.</summary>
    public static Position operator -(Position a, Vec3 offset) => a + -offset;

    /// <summary>The offset from <paramref name="b"/>, which is found in double and then rounded.</summary>
    public static Vec3 operator -(Position a, Position b) =>
        new((float)(a.X - b.X), (float)(a.Y - b.Y), (float)(a.Z - b.Z));

    /// <summary>The same numbers.</summary>
    public static implicit operator Position(Vector3 a) => new(a.X, a.Y, a.Z);

    /// <summary>Rounded to floats.</summary>
    public static explicit operator Vector3(Position a) => new((float)a.X, (float)a.Y, (float)a.Z);
}

public partial struct Vec2
{
    /// <summary>The sum.</summary>
    public static Vec2 operator +(Vec2 a, Vec2 b) => new(a.X + b.X, a.Y + b.Y);

    /// <summary>The difference.</summary>
    public static Vec2 operator -(Vec2 a, Vec2 b) => new(a.X - b.X, a.Y - b.Y);

    /// <summary>The opposite.</summary>
    public static Vec2 operator -(Vec2 a) => new(-a.X, -a.Y);

    /// <summary>Scaled.</summary>
    public static Vec2 operator *(Vec2 a, float factor) => new(a.X * factor, a.Y * factor);

    /// <summary>Scaled.</summary>
    public static Vec2 operator *(float factor, Vec2 a) => a * factor;

    /// <summary>The same numbers.</summary>
    public static implicit operator Vec2(Vector2 a) => new(a.X, a.Y);

    /// <summary>The same numbers.</summary>
    public static implicit operator Vector2(Vec2 a) => new(a.X, a.Y);
}

public partial struct Position2D
{
    /// <summary>Moved by an offset.</summary>
    public static Position2D operator +(Position2D a, Vec2 offset) => new(a.X + offset.X, a.Y + offset.Y);

    /// <summary>Moved against an offset.</summary>
    public static Position2D operator -(Position2D a, Vec2 offset) => a + -offset;

    /// <summary>The offset from <paramref name="b"/>, which is found in double and then rounded.</summary>
    public static Vec2 operator -(Position2D a, Position2D b) => new((float)(a.X - b.X), (float)(a.Y - b.Y));

    /// <summary>The same numbers.</summary>
    public static implicit operator Position2D(Vector2 a) => new(a.X, a.Y);

    /// <summary>Rounded to floats.</summary>
    public static explicit operator Vector2(Position2D a) => new((float)a.X, (float)a.Y);
}

public partial struct Quat
{
    /// <summary>The same numbers.</summary>
    public static implicit operator Quat(Quaternion a) => new(a.X, a.Y, a.Z, a.W);

    /// <summary>The same numbers.</summary>
    public static implicit operator Quaternion(Quat a) => new(a.X, a.Y, a.Z, a.W);
}
