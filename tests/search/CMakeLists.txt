softsensor_tests(search
    LINK softsensor::workflow)
