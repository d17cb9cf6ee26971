// The library's functions that the binding calls.
using System;
using System.Runtime.InteropServices;

namespace Ironstep
{
    static unsafe class Native
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "ironstep";
#endif
        const string UdpLibrary = "ironstep-udp";
        const CallingConvention Cdecl = CallingConvention.Cdecl;

        public const int FixTextSize = 24, FieldTextSize = 320;

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr iron_version();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr iron_event_flag_text(EventKind kind, uint flag);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ulong iron_name_of(byte[] text);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern long iron_fix_add(long a, long b);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern long iron_fix_sub(long a, long b);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern long iron_fix_mul(long a, long b);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern long iron_fix_div(long a, long b);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern long iron_fix_sqrt(long a);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern long iron_fix_pow(long a, long exponent);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern long iron_fix_sin(long degrees);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern long iron_fix_cos(long degrees);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern long iron_fix_atan2(long y, long x);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte iron_fix_parse(byte[] text, out long value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr iron_fix_format(long value, byte* text);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void iron_rules_options_init(NativeRulesOptions* options, UIntPtr size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result iron_rules_load_file(byte[] path, NativeRulesOptions* options, IntPtr* rules,
            NativeError* error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result iron_rules_load_sources(NativeSource* sources, int count,
            NativeRulesOptions* options, IntPtr* rules, NativeError* error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result iron_rules_load_extension(NativeExtension* extension, NativeRulesOptions* options,
            IntPtr* rules, NativeError* error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NativeExtension* iron_rules_extension(IntPtr rules, int index);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr iron_extension_builder_user(IntPtr builder);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void iron_declare_state(IntPtr builder, IntPtr state);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void iron_rules_destroy(IntPtr rules);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NativeRulesInfo* iron_rules_describe(IntPtr rules);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ulong iron_rules_definition(IntPtr rules, Kind kind, int index);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Param* iron_rules_constant(IntPtr rules, int index);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr iron_rules_text(IntPtr rules, ulong name);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr iron_rules_display(IntPtr rules, Kind kind, ulong name, byte[] key);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ulong iron_rules_attribute_max(IntPtr rules, ulong attribute);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Shape* iron_rules_obstacle(IntPtr rules, int index);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Shape* iron_rules_bounds(IntPtr rules);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void iron_rules_obstacles(IntPtr rules, IntPtr visit, IntPtr user);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void iron_world_obstacles(IntPtr world, IntPtr visit, IntPtr user);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern TilesInfo* iron_rules_tiles(IntPtr rules);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Blocks iron_rules_tile(IntPtr rules, int column, int row);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void iron_world_options_init(WorldOptions* options, UIntPtr size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result iron_world_create(IntPtr rules, WorldOptions* options, IntPtr* world,
            NativeError* error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void iron_world_destroy(IntPtr world);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void iron_world_step(IntPtr world, NativeFrame* frame);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern WorldInfo* iron_world_describe(IntPtr world);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Event* iron_world_event(IntPtr world, int index);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result iron_world_rewind(IntPtr world, long tick, NativeError* error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result iron_world_save(IntPtr world, byte* buffer, UIntPtr capacity, UIntPtr* size,
            NativeError* error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result iron_world_load(IntPtr world, byte* snapshot, UIntPtr size, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result iron_world_migrate(IntPtr world, byte* snapshot, UIntPtr size, IntPtr visit,
            IntPtr user, NativeError* error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr iron_field_path(IntPtr field, byte* text);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr iron_field_value(IntPtr field, IntPtr rules, byte* text);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void iron_world_bot(IntPtr world, int player, ulong seed, NativeFrame* frame);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void iron_world_units(IntPtr world, IntPtr visit, Collector* user);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void iron_world_volumes(IntPtr world, IntPtr visit, Collector* user);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ulong iron_unit_seen_by(IntPtr world, Unit unit);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern FogInfo* iron_rules_fog(IntPtr rules);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int iron_world_fog(IntPtr world, int team, FogLevel* cells, int capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void iron_world_cues(IntPtr world, IntPtr visit, Collector* user);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int iron_unit_path(IntPtr world, Unit unit, Vec* goal, Vec* points, int capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Unit iron_world_player_unit(IntPtr world, int player);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern long iron_world_item_count(IntPtr world, int player, ulong item);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte iron_unit_visit(IntPtr world, Unit unit, IntPtr visit, Collector* user);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte iron_unit_has_attribute(IntPtr world, Unit unit, ulong attribute);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern long iron_unit_attribute(IntPtr world, Unit unit, ulong attribute);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int iron_unit_tag_count(IntPtr world, Unit unit, ulong tag);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void iron_unit_breakdown(IntPtr world, Unit unit, ulong attribute, IntPtr visit,
            Collector* user);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void iron_unit_effects(IntPtr world, Unit unit, IntPtr visit, Collector* user);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void iron_unit_abilities(IntPtr world, Unit unit, ulong tag, IntPtr visit,
            Collector* user);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Refusal iron_unit_refusal(IntPtr world, Unit unit, ulong ability, Unit target);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int iron_unit_cost(IntPtr world, Unit unit, ulong ability, Param* costs, int capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ulong iron_unit_slot_item(IntPtr world, Unit unit, ulong slot);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void iron_recorder_options_init(NativeRecorderOptions* options, UIntPtr size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result iron_recorder_create(IntPtr world, IntPtr write, IntPtr user,
            NativeRecorderOptions* options, IntPtr* recorder, NativeError* error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result iron_recorder_create_file(IntPtr world, IntPtr path,
            NativeRecorderOptions* options, IntPtr* recorder, NativeError* error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result iron_recorder_add(IntPtr recorder, IntPtr world, NativeFrame* frame,
            NativeError* error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result iron_recorder_flush(IntPtr recorder, NativeError* error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result iron_recorder_finish(IntPtr recorder, IntPtr world, NativeError* error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void iron_recorder_destroy(IntPtr recorder);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void iron_replay_options_init(NativeReplayOptions* options, UIntPtr size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result iron_replay_open_file(byte[] path, NativeReplayOptions* options, IntPtr* replay,
            NativeError* error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result iron_replay_open_memory(IntPtr bytes, UIntPtr size, NativeReplayOptions* options,
            IntPtr* replay, NativeError* error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void iron_replay_destroy(IntPtr replay);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result iron_replay_status(IntPtr replay, NativeError* error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result iron_replay_refresh(IntPtr replay, NativeError* error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NativeReplayInfo* iron_replay_describe(IntPtr replay);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NativeMetadata* iron_replay_metadata(IntPtr replay, int index);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result iron_replay_rules(IntPtr replay, IntPtr* rules, NativeError* error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result iron_replay_verify(IntPtr replay, IntPtr options, NativeReport** report,
            NativeError* error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void iron_synctest_options_init(NativeSynctestOptions* options, UIntPtr size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result iron_synctest(IntPtr rules, NativeSynctestOptions* options, NativeReport** report,
            NativeError* error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NativeMismatch* iron_report_field(NativeReport* report, int index);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void iron_report_destroy(NativeReport* report);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result iron_player_create(IntPtr replay, IntPtr rules, IntPtr* player, NativeError* error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void iron_player_destroy(IntPtr player);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NativePlayerInfo* iron_player_describe(IntPtr player);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result iron_player_step(IntPtr player, NativeError* error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern long iron_player_clock(IntPtr player, long elapsedUs, long speed, long* fraction);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void iron_player_watch_refusals(IntPtr player, IntPtr visit, IntPtr user);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result iron_player_seek(IntPtr player, long tick, NativeError* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void iron_session_options_init(SessionOptions* options, UIntPtr size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result iron_session_create(IntPtr rules, SessionOptions* options, IntPtr* session,
            NativeError* error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void iron_session_destroy(IntPtr session);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte iron_session_receive(IntPtr session, int link, byte* datagram, UIntPtr size,
            long nowUs);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void iron_session_update(IntPtr session, long nowUs);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern UIntPtr iron_session_send(IntPtr session, int* link, byte* datagram);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void iron_session_disconnect(IntPtr session, int link);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void iron_session_set_input(IntPtr session, PlayerInput* input);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int iron_session_local_seat(IntPtr session, int index);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result iron_session_set_local_input(IntPtr session, int index, PlayerInput* input,
            NativeError* error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result iron_session_command(IntPtr session, Command* command, NativeError* error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result iron_session_set_delay(IntPtr session, int inputDelay, NativeError* error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void iron_session_leave(IntPtr session);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result iron_session_kick(IntPtr session, int seat, NativeError* error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result iron_session_pause(IntPtr session, byte paused, NativeError* error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result iron_session_resolve(IntPtr session, Remedy remedy, NativeError* error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result iron_session_set_address(IntPtr session, byte[] address, NativeError* error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result iron_session_fork(IntPtr session, NativeError* error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result iron_session_end(IntPtr session, NativeError* error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern SessionInfo* iron_session_describe(IntPtr session);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern LinkInfo* iron_session_link(IntPtr session, int link);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NativeSessionEventInfo* iron_session_event(IntPtr session, int index);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NativePeerInfo* iron_session_peer(IntPtr session, int index);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result iron_session_post(IntPtr session, int to, byte[] data, UIntPtr size,
            NativeError* error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NativeMessageInfo* iron_session_message(IntPtr session, int index);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result iron_session_start(IntPtr session, NativeError* error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result iron_session_save_desync(IntPtr session, byte[] prefix, NativeError* error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern UIntPtr iron_session_desync_text(IntPtr session, byte* text, UIntPtr capacity);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result iron_formula_compile(IntPtr rules, byte[] text, IntPtr* formula,
            NativeError* error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern long iron_formula_value(IntPtr formula, IntPtr world, Unit self, Unit target);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void iron_formula_destroy(IntPtr formula);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ulong iron_unit_key(IntPtr world, Unit unit);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ulong iron_volume_key(IntPtr world, uint handle);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void iron_tracker_options_init(NativeTrackerOptions* options, UIntPtr size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result iron_tracker_create(NativeTrackerOptions* options, IntPtr* tracker,
            NativeError* error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void iron_tracker_destroy(IntPtr tracker);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result iron_tracker_update(IntPtr tracker, IntPtr world, long fraction, long elapsedUs,
            NativeError* error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Track* iron_tracker_track(IntPtr tracker, int index);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Track* iron_tracker_find(IntPtr tracker, ulong key);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr iron_world_state(IntPtr world, byte[] extension);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NativeCallInfo* iron_call_describe(IntPtr call);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern long iron_call_random(IntPtr call, Unit unit, long low, long high);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte iron_call_emit(IntPtr call, ulong signal, Unit about, long value, Param* parameters,
            int count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte iron_call_end_match(IntPtr call, ulong result, long winner);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte iron_call_add(IntPtr call, Unit unit, ulong attribute, long amount);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte iron_call_apply(IntPtr call, Unit unit, ulong effect, Param* parameters, int count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte iron_call_procedure(IntPtr call, Unit unit, ulong procedure, Fix* arguments,
            int count);

        [DllImport(UdpLibrary, CallingConvention = Cdecl)]
        public static extern void iron_udp_options_init(NativeUdpOptions* options, UIntPtr size);
        [DllImport(UdpLibrary, CallingConvention = Cdecl)]
        public static extern Result iron_udp_listen(NativeUdpOptions* options, IntPtr* udp, NativeError* error);
        [DllImport(UdpLibrary, CallingConvention = Cdecl)]
        public static extern Result iron_udp_connect(byte[] invite, NativeUdpOptions* options, IntPtr* udp,
            NativeError* error);
        [DllImport(UdpLibrary, CallingConvention = Cdecl)]
        public static extern void iron_udp_destroy(IntPtr udp);
        [DllImport(UdpLibrary, CallingConvention = Cdecl)]
        public static extern NativeUdpInfo* iron_udp_describe(IntPtr udp);
        [DllImport(UdpLibrary, CallingConvention = Cdecl)]
        public static extern Result iron_udp_receive(IntPtr udp, IntPtr session, long nowUs, NativeError* error);
        [DllImport(UdpLibrary, CallingConvention = Cdecl)]
        public static extern void iron_udp_send(IntPtr udp, IntPtr session);
        [DllImport(UdpLibrary, CallingConvention = Cdecl)]
        public static extern void iron_udp_wait(IntPtr udp, long timeoutUs);
    }
}
