-- title: Unquoted names that are keywords of ALTER TABLE are read as names
-- not on MARIADB: it reserves other words
-- before
CREATE TABLE engine (id INT PRIMARY KEY, first INT, comment INT, algorithm INT);
INSERT INTO engine VALUES (1, 2, 3, 4);
-- after
ALTER TABLE engine ADD after INT DEFAULT 5 AFTER first, ADD modify INT DEFAULT 6 FIRST, ADD partitioning INT DEFAULT 7, ADD serial INT DEFAULT 8;
ALTER TABLE engine DROP algorithm, MODIFY modify BIGINT AFTER after, CHANGE comment tablespace INT, ADD 1st INT DEFAULT 1, ADD $x INT DEFAULT 2;
ALTER TABLE engine DROP tablespace, DROP partitioning, ADD enforced INT DEFAULT 3, ADD invisible INT DEFAULT 4;
ALTER TABLE engine RENAME temporary;
CREATE TABLE user (user INT, view INT);
RENAME TABLE user TO role;
TRUNCATE role;
INSERT INTO role VALUES (1, 2);
INSERT INTO temporary (id) VALUES (2);
