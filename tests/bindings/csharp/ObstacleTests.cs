using Ironstep;
using static Runner;

static class ObstacleTests
{
    public static void PolygonsTilesAndUnitsThatAreObstaclesCanBeDrawn()
    {
        const string Text = "ironstep: 2\n" +
            "space: {tiles: {size: 2, rows: ['.#.']}, obstacles: {polygon: [[0, 0], [1, 0], [0, 1]], blocks: sight}}\n" +
            "units: {rock: {obstacle: {circle: 0.5}}}\n" +
            "script: {at: 0, spawn: rock, position: [5, 1]}\n";
        using (Rules rules = Rules.Load(new Source("map.yaml", Text)))
        using (var world = new World(rules, 1, 1))
        {
            world.Step(new Frame());
            Equal(3, rules.Tiles.Value.Columns);
            Equal(Blocks.Walk | Blocks.Shots | Blocks.Sight, rules.Tile(1, 0));
            Equal(Blocks.Sight, rules.AllObstacles()[0].Blocks);
            Equal("1", rules.AllObstacles()[0].Corners[2].Y.ToString());
            Equal("5", world.View.Obstacles()[0].Corners[0].X.ToString());
            Equal("0.5", world.View.Obstacles()[0].Radius.ToString());
        }
    }
}
