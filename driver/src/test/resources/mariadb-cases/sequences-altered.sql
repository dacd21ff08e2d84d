-- title: Sequences are created, altered, replaced and renamed
-- reloads: allowed
-- before
CREATE SEQUENCE s NOCACHE;
CREATE SEQUENCE replaced;
-- after
DO NEXTVAL(s);
ALTER SEQUENCE s RESTART WITH 50 INCREMENT BY 3;
DO NEXTVAL(s);
CREATE OR REPLACE SEQUENCE replaced START WITH 7 MAXVALUE 99 CYCLE;
CREATE SEQUENCE IF NOT EXISTS fresh CACHE 3 ENGINE = Aria;
RENAME TABLE fresh TO moved;
DO NEXTVAL(moved);
CREATE TABLE twin LIKE s;
-- check
SELECT * FROM s;
SELECT * FROM replaced;
SELECT * FROM moved;
SELECT * FROM twin;
