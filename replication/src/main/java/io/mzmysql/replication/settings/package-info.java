/**
 * What a source is told to do, typed. The driver builds these values from a URL and owns their
 * defaults.
 *
 * <p>Invariant: every value is immutable, and no {@code toString} shows a secret.
 */
@NullMarked
package io.mzmysql.replication.settings;

import org.jspecify.annotations.NullMarked;
