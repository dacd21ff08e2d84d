package io.mzmysql.replication.copy;

import io.mzmysql.replication.mirror.Draft;
import io.mzmysql.replication.mirror.Writer;
import io.mzmysql.replication.upstream.Timeline;
import io.mzmysql.replication.upstream.Upstream;

/** What all the parts of the copy share. */
record CopyContext(
    Writer writer,
    Upstream upstream,
    Corrector corrector,
    Workers workers,
    Connections connections,
    RateLimit rate,
    boolean excludesColumns) {
  Draft draft() {
    return writer.draft();
  }

  Timeline timeline() {
    return Timeline.of(writer.position());
  }
}
