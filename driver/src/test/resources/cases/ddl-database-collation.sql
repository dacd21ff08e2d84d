-- title: New tables take the database's collation as it was at that moment
-- before
CREATE TABLE a (s VARCHAR(5) PRIMARY KEY);
-- after
ALTER DATABASE CHARACTER SET latin1;
CREATE TABLE b (s VARCHAR(5) PRIMARY KEY);
ALTER SCHEMA ${db} DEFAULT COLLATE = utf8mb4_bin;
CREATE TABLE c (s VARCHAR(5) PRIMARY KEY);
ALTER TABLE b ADD t VARCHAR(5) DEFAULT 'é';
ALTER TABLE b CHARSET = utf8, ADD u VARCHAR(5) DEFAULT 'é';
INSERT INTO b (s) VALUES ('é');
INSERT INTO c VALUES ('a'), ('A');
-- check
SELECT HEX(s), HEX(t), HEX(u) FROM b;
SELECT s FROM c WHERE s = 'a';
