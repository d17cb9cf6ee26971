/* Gives a prefix to every name that the library's files share among themselves, so that none can clash with a game's,
 * however the game builds them. The source says `heading`; the linker and the debugger see iron__heading.
 *
 * `make names` writes this file. A header that declares such a name includes it, if only through another header. A name
 * that a public header uses too, for a member or a parameter, is replaced only where it is called. */
#ifndef BASE_PRIVATE_NAMES_H
#define BASE_PRIVATE_NAMES_H

/* The UDP library carries a copy of some of base/, under a prefix of its own. */
#ifdef IRON_BUILD_UDP_LIBRARY
#define IRON_PRIVATE(name) iron__udp_##name
#else
#define IRON_PRIVATE(name) iron__##name
#endif

#define branches_destroy IRON_PRIVATE(branches_destroy)
#define branches_receive IRON_PRIVATE(branches_receive)
#define branches_send IRON_PRIVATE(branches_send)
#define branches_sockets IRON_PRIVATE(branches_sockets)
#define branches_tidy IRON_PRIVATE(branches_tidy)
#define caller_start IRON_PRIVATE(caller_start)
#define driver_close_finished_links IRON_PRIVATE(driver_close_finished_links)
#define driver_receive IRON_PRIVATE(driver_receive)
#define driver_write_invite IRON_PRIVATE(driver_write_invite)
#define listener_start IRON_PRIVATE(listener_start)
#define os_address_space IRON_PRIVATE(os_address_space)
#define os_arguments IRON_PRIVATE(os_arguments)
#define os_cgroup_processors IRON_PRIVATE(os_cgroup_processors)
#define os_clock_ns IRON_PRIVATE(os_clock_ns)
#define os_close IRON_PRIVATE(os_close)
#define os_copy_permissions IRON_PRIVATE(os_copy_permissions)
#define os_duplicate IRON_PRIVATE(os_duplicate)
#define os_file_identity IRON_PRIVATE(os_file_identity)
#define os_folder_list IRON_PRIVATE(os_folder_list)
#define os_folder_make IRON_PRIVATE(os_folder_make)
#define os_handle_identity IRON_PRIVATE(os_handle_identity)
#define os_interrupt_count_requests IRON_PRIVATE(os_interrupt_count_requests)
#define os_interrupt_hold IRON_PRIVATE(os_interrupt_hold)
#define os_interrupt_release IRON_PRIVATE(os_interrupt_release)
#define os_interrupt_requests IRON_PRIVATE(os_interrupt_requests)
#define os_interrupt_tidy_with IRON_PRIVATE(os_interrupt_tidy_with)
#define os_library_function IRON_PRIVATE(os_library_function)
#define os_lock_release IRON_PRIVATE(os_lock_release)
#define os_lock_take IRON_PRIVATE(os_lock_take)
#define os_open IRON_PRIVATE(os_open)
#define os_open_stream IRON_PRIVATE(os_open_stream)
#define os_output_abandon IRON_PRIVATE(os_output_abandon)
#define os_output_attach IRON_PRIVATE(os_output_attach)
#define os_output_close IRON_PRIVATE(os_output_close)
#define os_output_commit IRON_PRIVATE(os_output_commit)
#define os_output_open IRON_PRIVATE(os_output_open)
#define os_output_write IRON_PRIVATE(os_output_write)
#define os_path_ends_with IRON_PRIVATE(os_path_ends_with)
#define os_path_fold IRON_PRIVATE(os_path_fold)
#define os_path_follow IRON_PRIVATE(os_path_follow)
#define os_path_has_drive IRON_PRIVATE(os_path_has_drive)
#define os_path_identity IRON_PRIVATE(os_path_identity)
#define os_path_is_link IRON_PRIVATE(os_path_is_link)
#define os_path_is_read_only IRON_PRIVATE(os_path_is_read_only)
#define os_path_kind IRON_PRIVATE(os_path_kind)
#define os_path_name_start IRON_PRIVATE(os_path_name_start)
#define os_path_narrow IRON_PRIVATE(os_path_narrow)
#define os_path_real IRON_PRIVATE(os_path_real)
#define os_path_same_file IRON_PRIVATE(os_path_same_file)
#define os_path_use_slashes IRON_PRIVATE(os_path_use_slashes)
#define os_path_widen IRON_PRIVATE(os_path_widen)
#define os_prepare_streams IRON_PRIVATE(os_prepare_streams)
#define os_processors IRON_PRIVATE(os_processors)
#define os_read IRON_PRIVATE(os_read)
#define os_read_all IRON_PRIVATE(os_read_all)
#define os_read_typed IRON_PRIVATE(os_read_typed)
#define os_reason IRON_PRIVATE(os_reason)
#define os_remove IRON_PRIVATE(os_remove)
#define os_rename IRON_PRIVATE(os_rename)
#define os_seek IRON_PRIVATE(os_seek)
#define os_size IRON_PRIVATE(os_size)
#define os_stderr_is_terminal IRON_PRIVATE(os_stderr_is_terminal)
#define os_sync IRON_PRIVATE(os_sync)
#define os_threads_run IRON_PRIVATE(os_threads_run)
#define os_wildcards_expand IRON_PRIVATE(os_wildcards_expand)
#define os_windows_failed IRON_PRIVATE(os_windows_failed)
#define os_windows_reason IRON_PRIVATE(os_windows_reason)
#define os_write IRON_PRIVATE(os_write)
#define socket_address IRON_PRIVATE(socket_address)

#endif
