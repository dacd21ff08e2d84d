package io.mzmysql.replication.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.settings.Secret;
import io.mzmysql.replication.upstream.ServerFacts;
import java.io.IOException;
import java.security.MessageDigest;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Who the source is: its server's facts and the password that MySQL last accepted. With a {@code
 * dataDir} both are kept on disk, the password as a slow hash.
 */
final class Identity implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Identity.class);

  // Hashing takes a core for a second or more, so it yields to a copy or a catch-up, within limits.
  private static final Duration LOOK_INTERVAL = Duration.ofMillis(250);
  private static final int MOST_LOOKS = 120;
  private static final long QUIET_CHANGES_PER_LOOK = 5_000;

  private final DataFolder folder;
  private final Supplier<MirrorState> mirror;
  private volatile ServerFacts facts;
  private volatile Secret password;
  private volatile boolean refused;
  private final AtomicInteger accessVersion = new AtomicInteger();
  private final CountDownLatch closing = new CountDownLatch(1);

  // Guarded by this.
  private final List<Thread> hashers = new ArrayList<>();
  private SourceRecord record;
  private @Nullable Secret hashed;
  private @Nullable List<String> grants;

  Identity(DataFolder folder, SourceRecord record, Secret password, Supplier<MirrorState> mirror) {
    this.mirror = mirror;
    this.folder = folder;
    this.record = record;
    this.facts = record.facts();
    this.password = password;
  }

  ServerFacts facts() {
    return facts;
  }

  Secret password() {
    return password;
  }

  /** Whether MySQL turned the account away when it was last asked. */
  boolean isRefused() {
    return refused;
  }

  boolean isPassword(Secret given) {
    return MessageDigest.isEqual(given.value().getBytes(UTF_8), password.value().getBytes(UTF_8));
  }

  int accessVersion() {
    return accessVersion.get();
  }

  /** Notes the account's grants, and says whether they differ from those noted before. */
  synchronized boolean updateGrants(List<String> current) {
    boolean changed = grants != null && !grants.equals(current);
    grants = current;
    if (changed) {
      accessVersion.incrementAndGet();
    }
    return changed;
  }

  /** Notes the server that is followed now. */
  synchronized void update(SourceRecord current) throws SQLException {
    record = current.withPasswordHash(record.passwordHash());
    facts = current.facts();
    keep();
  }

  /** Notes that a server keeps changes out of its binlog. That holds until the next update. */
  synchronized void noteGapOn(ServerFacts server) throws SQLException {
    record = record.withGapOn(server);
    keep();
  }

  synchronized boolean hasGap() {
    return record.hasGap();
  }

  private void keep() throws SQLException {
    try {
      save();
    } catch (IOException e) {
      throw SourceErrors.folderUnusable(folder.root(), e);
    }
  }

  /** Notes the followed server's current variables. */
  void refresh(ServerFacts current) {
    if (current.serverUuid().equals(facts.serverUuid()) && !current.equals(facts)) {
      facts = current;
    }
  }

  /** Notes that MySQL has just accepted the password. */
  synchronized void accepted(Secret given) {
    password = given;
    refused = false;
    if (!folder.isTemporary() && !given.equals(hashed)) {
      hashed = given;
      hashers.removeIf(thread -> !thread.isAlive());

      hashers.add(Threads.start("password-hash", () -> hashWhenQuiet(given)));
    }
  }

  /** Notes that MySQL has just refused the password, which then opens nothing offline either. */
  synchronized void refused() {
    if (!refused) {
      refused = true;
      accessVersion.incrementAndGet();
      hashed = null;
      saveHash("");
    }
  }

  private void hashWhenQuiet(Secret given) {
    boolean quiet = false;
    for (int look = 0; look < MOST_LOOKS && !quiet; look++) {
      long before = mirror.get().changes();
      quiet =
          Threads.await(closing, LOOK_INTERVAL)
              || (mirror.get().catalog().settled()
                  && mirror.get().changes() - before < QUIET_CHANGES_PER_LOOK);
    }
    keepHash(given, PasswordHash.of(given));
  }

  private synchronized void keepHash(Secret given, String hash) {
    if (given.equals(hashed)) {
      saveHash(hash);
    }
  }

  private void saveHash(String hash) {
    record = record.withPasswordHash(hash);
    try {
      save();
    } catch (IOException e) {
      hashed = null;
      LOG.warn("Cannot update the login that {} remembers", folder.root(), e);
    }
  }

  private void save() throws IOException {
    if (!folder.isTemporary()) {
      record.write(folder.root());
    }
  }

  @Override
  public void close() {
    closing.countDown();
    List<Thread> running;
    synchronized (this) {
      running = List.copyOf(hashers);
    }
    running.forEach(Threads::join);
  }
}
