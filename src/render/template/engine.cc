// ctemplate reads its values through an interface, which is implemented here on top of View.
// That spares building a TemplateDictionary for every row, and shows which lookups fail.
#include <cstring>
#include <iostream>
#include <sstream>
#include <string>

#include <ctemplate/template.h>
#include <ctemplate/template_cache.h>
#include <ctemplate/template_dictionary_interface.h>

extern "C" {
#include "render/template/engine.h"
}

using ctemplate::TemplateString;

struct Engine {
    ctemplate::TemplateCache cache;
};

namespace {

class BufEmitter final : public ctemplate::ExpandEmitter {
  public:
    explicit BufEmitter(Buf *out) : out_(out) {}
    void Emit(char byte) override {
        buf_putc(out_, byte);
    }
    void Emit(const std::string &text) override {
        buf_add(out_, text.data(), text.size());
    }
    void Emit(const char *text) override {
        buf_puts(out_, text);
    }
    void Emit(const char *text, size_t len) override {
        buf_add(out_, text, len);
    }

  private:
    Buf *out_;
};

struct Expansion {
    Arena *arena;
    long unknown = -1;
    // ctemplate asks whether a section is shown and then for its rows; one lookup serves both.
    const View *rows = nullptr;
};

class Dictionary final : public ctemplate::TemplateDictionaryInterface {
  public:
    Dictionary(const View *view, Expansion *expansion) : view_(view), expansion_(expansion) {}

  private:
    class Rows;

    TemplateString GetValue(const TemplateString &name) const override {
        size_t len = name.size() - TAG_NUMBER_DIGITS;
        const ViewValue *value = view_find(view_, name.data(), len);
        if (value && value->text)
            return {value->text, value->text_len};
        if (expansion_->unknown < 0)
            expansion_->unknown = std::stol(std::string(name.data() + len, TAG_NUMBER_DIGITS));
        return {"", 0};
    }

    bool IsHiddenSection(const TemplateString &name) const override {
        constexpr size_t suffix_len = sizeof INVERTED_SUFFIX - 1;
        size_t len = name.size();
        bool inverted = len > suffix_len &&
                        memcmp(name.data() + len - suffix_len, INVERTED_SUFFIX, suffix_len) == 0;
        const ViewValue *value = view_find(view_, name.data(), inverted ? len - suffix_len : len);
        expansion_->rows = value ? value->first_row : nullptr;
        return inverted == (value && (value->first_row || value->text_len > 0));
    }

    bool IsUnhiddenSection(const TemplateString &name) const override {
        return !IsHiddenSection(name);
    }

    Iterator *CreateSectionIterator(const TemplateString & /*name*/) const override;

    // Includes are inlined before a template gets here, so that they are escaped with it.
    bool IsHiddenTemplate(const TemplateString & /*name*/) const override {
        return true;
    }
    const char *GetIncludeTemplateName(const TemplateString & /*name*/,
                                       int /*number*/) const override {
        return "";
    }
    Iterator *CreateTemplateIterator(const TemplateString & /*name*/) const override {
        return nullptr;
    }
    void DumpToString(std::string * /*out*/, int /*level*/) const override {}

    const View *view_;
    Expansion *expansion_;
};

// A section with no rows is expanded once, with the enclosing dictionary.
class Dictionary::Rows final : public Iterator {
  public:
    explicit Rows(Expansion *expansion) : next_(expansion->rows), current_(nullptr, expansion) {}
    bool HasNext() const override {
        return next_ != nullptr;
    }
    const TemplateDictionaryInterface &Next() override {
        current_.view_ = next_;
        next_ = next_->next_row;
        return current_;
    }
    static void *operator new(size_t size, Arena *arena) {
        return arena_raw(arena, size);
    }
    static void operator delete(void * /*memory*/) {}

  private:
    const View *next_;
    Dictionary current_;
};

Dictionary::Iterator *Dictionary::CreateSectionIterator(const TemplateString & /*name*/) const {
    return new (expansion_->arena) Rows(expansion_);
}

} // namespace

Engine *engine_new(void) {
    return new Engine;
}

void engine_free(Engine *engine) {
    delete engine;
}

bool engine_add(Engine *engine, const char *key, const char *text, bool xml) {
    std::string source =
        xml ? "{{%AUTOESCAPE context=\"XML\"}}" : "{{%AUTOESCAPE context=\"HTML\"}}";
    source += text;
    std::ostringstream complaint; // it names no line, so the caller words its own
    std::streambuf *usual = std::cerr.rdbuf(complaint.rdbuf());
    bool compiled = engine->cache.StringToTemplateCache(key, source, ctemplate::DO_NOT_STRIP);
    std::cerr.rdbuf(usual);
    return compiled;
}

long engine_expand(Engine *engine, const char *key, const View *view, Buf *out) {
    Expansion expansion{view->arena};
    Dictionary dictionary(view, &expansion);
    BufEmitter emitter(out);
    engine->cache.ExpandWithData(key, ctemplate::DO_NOT_STRIP, &dictionary, nullptr, &emitter);
    return expansion.unknown;
}
