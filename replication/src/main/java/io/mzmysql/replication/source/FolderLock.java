package io.mzmysql.replication.source;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** An exclusive claim on a folder, against other processes and other class loaders. */
final class FolderLock implements Closeable {
  static final String FILE = "lock";

  private final String claim;
  private final FileChannel channel;

  private FolderLock(String claim, FileChannel channel) {
    this.claim = claim;
    this.channel = channel;
  }

  /** Null if the folder is in use. */
  static @Nullable FolderLock tryAcquire(Path folder) throws IOException {
    // Closing any channel to a file drops the whole process's POSIX lock on it. So a second class
    // loader must not even open the file, and system properties are what class loaders share.
    String claim = "mzmysql.lock." + folder.toRealPath();
    if (System.getProperties().putIfAbsent(claim, "held") != null) {
      return null;
    }
    FolderLock lock = null;
    try {
      lock = tryLockFile(claim, folder.resolve(FILE));
      return lock;
    } finally {
      if (lock == null) {
        System.clearProperty(claim);
      }
    }
  }

  private static @Nullable FolderLock tryLockFile(String claim, Path file) throws IOException {
    FileChannel channel =
        FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    try {
      if (channel.tryLock() != null) {
        PrivateFiles.restrict(file);
        channel.truncate(0).write(US_ASCII.encode(ProcessHandle.current().pid() + "\n"));
        return new FolderLock(claim, channel);
      }
    } catch (IOException e) {
      channel.close();
      throw e;
    }
    channel.close();
    return null;
  }

  /** Whether the folder was ever locked; one that is being made has not been yet. */
  static boolean wasAcquired(Path folder) {
    return folder.resolve(FILE).toFile().length() > 0;
  }

  @Override
  public void close() throws IOException {
    try {
      channel.close();
    } finally {
      System.clearProperty(claim);
    }
  }
}
