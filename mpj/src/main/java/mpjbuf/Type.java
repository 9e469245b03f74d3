package mpjbuf;

/** The kinds of array element that a message can hold. */
public enum Type {
    BYTE,
    CHAR,
    SHORT,
    BOOLEAN,
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    OBJECT
}
