add_test(NAME Slurm.AKilledTaskChangesNoResult COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/slurm_test.sh $<TARGET_FILE:softsensor>)
set_tests_properties(Slurm.AKilledTaskChangesNoResult PROPERTIES LABELS cluster TIMEOUT 900 SKIP_RETURN_CODE 77)
