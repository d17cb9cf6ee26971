// The library's enumerations. The C headers say what each value means.
using System;

namespace Ironstep
{
    [NativePrefix("IRON_ERROR_")]
    public enum Result
    {
        Ok = 0,
        Argument = 1,
        Memory = 2,
        Io = 3,
        Rules = 4,
        Damaged = 5,
        Incomplete = 6,
        Unsupported = 7,
        Limit = 8,
        Diverged = 9,
    }

    [NativePrefix("IRON_KIND_")]
    public enum Kind
    {
        Tag = 0,
        Button = 1,
        Axis = 2,
        Curve = 3,
        Attribute = 4,
        Effect = 5,
        Ability = 6,
        Item = 7,
        Slot = 8,
        Unit = 9,
        Command = 10,
        Component = 11,
        InitState = 12,
        Feature = 13,
        Volume = 14,
        Animation = 15,
        Variable = 16,
        Procedure = 17,
    }

    [NativePrefix("IRON_SHAPE_")]
    public enum ShapeKind
    {
        None = 0,
        Circle = 1,
        Cone = 2,
        Box = 3,
        Line = 4,
    }

    [NativePrefix("IRON_EVENT_")]
    public enum EventKind
    {
        Fault = 1,
        PlayerJoined = 2,
        PlayerLeft = 3,
        Command = 4,
        MatchEnded = 5,
        Spawned = 6,
        Destroyed = 7,
        LevelChanged = 8,
        TeamChanged = 9,
        Possessed = 10,
        Teleported = 11,
        AttributeChanged = 12,
        MailboxResolved = 13,
        HitRefused = 14,
        TagAdded = 15,
        TagRemoved = 16,
        Signal = 17,
        EffectApplied = 18,
        EffectRefused = 19,
        EffectChanged = 20,
        EffectInhibited = 21,
        EffectResumed = 22,
        EffectEnded = 23,
        AbilityGranted = 24,
        AbilityRevoked = 25,
        AbilityAvatarSet = 26,
        AbilityChecked = 27,
        AbilityFailed = 28,
        AbilityStarted = 29,
        AbilityRetriggered = 30,
        AbilityCommitted = 31,
        AbilityExecuted = 32,
        AbilityPhase = 33,
        AbilityCancelled = 34,
        AbilityEnded = 35,
        AnimationStarted = 36,
        AnimationEnded = 37,
        VolumeStarted = 38,
        VolumeEnded = 39,
        Hit = 40,
        Shape = 41,
        Cue = 42,
        CueStarted = 43,
        CueStopped = 44,
        InventoryChanged = 45,
        InventoryLoaded = 46,
        SlotChanged = 47,
        ComponentReached = 48,
        UnitReady = 49,
        FeatureEnabled = 50,
        FeatureDisabled = 51,
        FeatureAdded = 52,
        FeatureRemoved = 53,
        SightGained = 54,
        SightLost = 55,
    }

    [NativePrefix("IRON_FOG_")]
    public enum FogLevel : byte
    {
        Unexplored = 0,
        Explored = 1,
        Seen = 2,
    }

    [NativePrefix("IRON_TERM_")]
    public enum TermKind
    {
        Add = 0,
        Multiply = 1,
        Divide = 2,
        Compound = 3,
        AddFinal = 4,
        Override = 5,
        Base = 6,
        Min = 7,
        Max = 8,
    }

    [NativePrefix("IRON_TERM_")]
    public enum TermStatus
    {
        Counts = 0,
        Inhibited = 1,
        ConditionFails = 2,
        Outranked = 3,
    }

    [NativePrefix("IRON_DETAIL_")]
    public enum Detail
    {
        Compact = 0,
        Full = 1,
    }

    [NativePrefix("IRON_FORK_")]
    public enum Fork
    {
        None = 0,
        Overruled = 1,
        CutOff = 2,
        Chosen = 3,
    }

    [NativePrefix("IRON_ROLE_")]
    public enum Role
    {
        Host = 0,
        Relay = 1,
        Referee = 2,
        Player = 3,
        Spectator = 4,
    }

    [NativePrefix("IRON_REMEDY_")]
    public enum Remedy
    {
        Stop = 0,
        Drop = 1,
        Resync = 2,
        Ask = 3,
    }

    [NativePrefix("IRON_SESSION_")]
    public enum SessionState
    {
        Connecting = 0,
        Waiting = 1,
        Loading = 2,
        Running = 3,
        Paused = 4,
        Desynced = 5,
        Ending = 6,
        Ended = 7,
        Electing = 8,
    }

    [NativePrefix("IRON_END_")]
    public enum EndReason
    {
        None = 0,
        Finished = 1,
        Left = 2,
        HostLeft = 3,
        Kicked = 4,
        Lost = 5,
        Replaced = 6,
        Desync = 7,
        Incompatible = 8,
        Refused = 9,
        Failed = 10,
    }

    [NativePrefix("IRON_LINK_")]
    public enum LinkState
    {
        Free = 0,
        Open = 1,
        Closing = 2,
    }

    [NativePrefix("IRON_")]
    public enum Certainty
    {
        Predicted = 0,
        Confirmed = 1,
        Retracted = 2,
    }

    [Flags]
    [NativePrefix("IRON_REFUSED_")]
    public enum Refusal
    {
        Group = 1,
        Cooldown = 2,
        Cost = 4,
        Tags = 8,
        Blocked = 16,
        Condition = 32,
        Active = 64,
        NotGranted = 128,
        Range = 256,
    }
}
