package mpi;

import io.tandem.FileRegion;
import io.tandem.Layout;
import java.nio.ByteOrder;
import java.util.Locale;
import java.util.Objects;

/** What a rank sees of a {@link File}: a file type, repeated from a displacement on, in which offsets count etypes. */
public final class FileView {
    private final long disp;
    private final Datatype etype;
    private final Datatype filetype;
    private final String datarep;

    /** Makes a description. Only {@link File#setView} gives a file a view. */
    public FileView(long disp, Datatype etype, Datatype filetype, String datarep) {
        this.disp = disp;
        this.etype = etype;
        this.filetype = filetype;
        this.datarep = datarep;
    }

    /** Returns the byte at which the view begins. */
    public long getDisp() {
        return disp;
    }

    /** Returns the unit of offsets and pointers. */
    public Datatype getEType() {
        return etype;
    }

    /** Returns the pattern of data and gaps. */
    public Datatype getFileType() {
        return filetype;
    }

    /** Returns the data representation. */
    public String getDataRep() {
        return datarep;
    }

    /** Checks the view and returns its start. It stays valid if the datatypes are freed. */
    FileRegion region() {
        long unit = Datatype.requireCommitted(etype).layout().byteSize();
        Layout layout = inFile(Datatype.requireCommitted(filetype));
        if (unit == 0 || layout.byteSize() % unit != 0) {
            throw new Fault(
                    MPI.ERR_TYPE,
                    "a file type of %d bytes does not consist of etypes of %d".formatted(layout.byteSize(), unit));
        }
        if (layout.trueLowerBound() < 0) {
            throw new Fault(MPI.ERR_TYPE, "the file type has a negative displacement, " + layout.trueLowerBound());
        }
        if (disp < 0) {
            throw new Fault(MPI.ERR_ARG, "displacement " + disp + " is negative");
        }
        ByteOrder order = isExternal() ? ByteOrder.BIG_ENDIAN : ByteOrder.nativeOrder();
        return FileRegion.at(disp).laidOutAs(layout).inOrder(order);
    }

    long etypeBytes() {
        return etype.layout().byteSize();
    }

    /** Returns a type's layout in the file, where external32 does not pad a pair. */
    Layout inFile(Datatype type) {
        return isExternal() && type.predefined ? Layout.of(Objects.requireNonNull(type.element)) : type.layout();
    }

    boolean isExternal() {
        return switch (String.valueOf(datarep).toLowerCase(Locale.ROOT)) {
            case "native", "internal" -> false;
            case "external32" -> true;
            default ->
                throw new Fault(
                        MPI.ERR_UNSUPPORTED_DATAREP,
                        "the data representation \"" + datarep + "\" is not native, internal or external32");
        };
    }
}
