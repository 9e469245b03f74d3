package io.tandem;

public enum Reduction {
    SUM
}
