softsensor_library(session
    SOURCES actions.cpp job_queue.cpp latest_task.cpp live_curves.cpp project_places.cpp session.cpp table_model.cpp
    PUBLIC softsensor::charts softsensor::workflow)
set_target_properties(softsensor_session PROPERTIES AUTOMOC ON)
target_compile_options(softsensor_session PRIVATE -O0)
