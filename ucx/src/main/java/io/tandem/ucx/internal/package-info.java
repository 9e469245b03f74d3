/** Links and RDMA through the system's UCX. Not for programs: the runtime finds it on the class path. */
@NullMarked
package io.tandem.ucx.internal;

import org.jspecify.annotations.NullMarked;
