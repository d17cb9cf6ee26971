using Ironstep;
using UnityEngine;

public class MovingUnit : MonoBehaviour
{
    const string Game = @"
        ironstep: 2
        input: {axes: [move_x, move_y]}
        units: {hero: {move: {speed: 4}}}
        script: {at: 0, spawn: hero, player: 0, position: [0, 0]}";

    readonly Frame frame = new Frame();
    World world;

    void Start()
    {
        using (Rules rules = Rules.Load(new Source("game.yaml", Game)))
        {
            world = new World(rules, players: 1, seed: 7);
            Time.fixedDeltaTime = 1f / rules.TickRate;
        }
    }

    void FixedUpdate()
    {
        var input = new PlayerInput();
        input.SetAxis(0, (short)(Input.GetAxisRaw("Horizontal") * 127));
        input.SetAxis(1, (short)(Input.GetAxisRaw("Vertical") * 127));
        frame[0] = input;
        world.Step(frame);

        world.View.Describe(world.View.PlayerUnit(0), out UnitInfo hero);
        transform.position = new Vector3(hero.Position.X.ToFloat(), 0, hero.Position.Y.ToFloat());
    }

    void OnDestroy() => world?.Dispose();
}
