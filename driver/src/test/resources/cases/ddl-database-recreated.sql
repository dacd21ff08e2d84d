-- title: The mirrored database is dropped and made again with another character set
-- before
CREATE TABLE t (id INT PRIMARY KEY, v INT);
INSERT INTO t VALUES (1, 10), (2, 20);
-- after
DROP DATABASE ${db};
CREATE DATABASE ${db} CHARACTER SET latin1;
USE ${db};
CREATE TABLE t (id INT PRIMARY KEY, s VARCHAR(9));
INSERT INTO t VALUES (1, 'é');
ALTER DATABASE ${db} COLLATE utf8mb4_bin;
CREATE DATABASE IF NOT EXISTS ${db} CHARACTER SET cp1251;
CREATE TABLE u (s VARCHAR(9) PRIMARY KEY);
INSERT INTO u VALUES ('a'), ('A'), ('😀');
