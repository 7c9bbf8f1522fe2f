name: DS1
description: 1,807 samples of three level sensors and the mass flow in a Venturi flume. The open record of Ling et al.
url: https://raw.githubusercontent.com/tianheng-ling/OnDeviceSoftSensorMLP/77a936766adcd24933e331ebec07fea57af236c7/data/DS1.csv
sha256: 46aad0e34cd16272732e649acd48f9564a5ed7924d77c5a5ee096bc4ca4f248a
credit: Noori et al. 2020, as published in tianheng-ling/OnDeviceSoftSensorMLP under the MIT licence.
