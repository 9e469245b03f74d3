package io.tandem;

public enum ElementType {
    LONG
}
