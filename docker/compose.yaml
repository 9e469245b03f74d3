# Cannon on four containers, with no launcher and no ssh. The script `cannon` beside this file starts it.
name: tandem

x-job: &job
  TANDEM_SIZE: 4
  TANDEM_COORDINATOR: rank0:7000
  TANDEM_SECRET: ${TANDEM_SECRET:?must be a random text; docker/cannon makes one}

x-rank: &rank
  image: tandem-cannon
  pull_policy: never
  command: ${CANNON_ARGUMENTS:---size 2048}

services:
  rank0:
    <<: *rank
    hostname: rank0
    environment: {<<: *job, TANDEM_RANK: 0}
  rank1:
    <<: *rank
    hostname: rank1
    environment: {<<: *job, TANDEM_RANK: 1}
  rank2:
    <<: *rank
    hostname: rank2
    environment: {<<: *job, TANDEM_RANK: 2}
  rank3:
    <<: *rank
    hostname: rank3
    environment: {<<: *job, TANDEM_RANK: 3}
