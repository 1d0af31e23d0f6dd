#include "collector/server/donor_routes.h"

#include "collector/base/crypto.h"
#include "collector/base/json_fields.h"
#include "collector/server/donation_json.h"
#include "native/utf8proc_unicode.h"

namespace anyswipe::collector {
namespace {

constexpr std::size_t kReceiptLength = 32;
constexpr const char* kCrockfordDigits = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
constexpr std::size_t kMaxKnownDonorCount = 100'000;

HttpError makeBadSessionError(const std::string& message) { return {400, "bad_session", message}; }

template <class Semaphore>
class SemaphoreGuard {
 public:
  explicit SemaphoreGuard(Semaphore& semaphore) : semaphore_(semaphore) { semaphore_.acquire(); }
  SemaphoreGuard(const SemaphoreGuard&) = delete;
  SemaphoreGuard& operator=(const SemaphoreGuard&) = delete;
  ~SemaphoreGuard() { semaphore_.release(); }

 private:
  Semaphore& semaphore_;
};

}  // namespace

DonorRoutes::DonorRoutes(Store& store, const Study& study, const RateLimits& rateLimits)
    : store_(store),
      study_(study),
      uploadLimits_{study.settings().quota, study.settings().goal,
                    study.settings().storageMegabytes * 1'000'000},
      donorRequests_(rateLimits.donorRequests),
      donorBytes_(rateLimits.donorBytes),
      clientBytes_(rateLimits.clientBytes),
      newDonors_(rateLimits.newDonors) {}

std::string DonorRoutes::authenticateDonor(const Request& request) {
  const std::string receipt = getBearerToken(request);
  if (receipt.size() != kReceiptLength ||
      receipt.find_first_not_of(kCrockfordDigits) != std::string::npos) {
    throw HttpError(
        401, "bad_receipt",
        "the bearer token must be the receipt's 32 characters, in uppercase without hyphens");
  }
  std::string donor = sha256Hex(receipt);
  donorRequests_.consumeTokens(donor);
  return donor;
}

void DonorRoutes::rateLimitNewDonor(const std::string& donor, const std::string& client) {
  if (const std::scoped_lock lock(mutex_); knownDonors_.contains(donor)) return;
  if (!store_.hasDonor(donor)) newDonors_.consumeTokens(client);
  const std::scoped_lock lock(mutex_);
  if (knownDonors_.size() >= kMaxKnownDonorCount) knownDonors_.clear();
  knownDonors_.insert(donor);
}

const ConsentScope& DonorRoutes::getConsentScope(const std::string& consent) {
  const std::scoped_lock lock(mutex_);
  if (const auto cached = scopes_.find(consent); cached != scopes_.end()) return cached->second;
  const std::optional<std::string> text = store_.findDocument(consent);
  if (!text) throw makeBadSessionError("this server has never served that consent");
  return scopes_.emplace(consent, ConsentScope(parseJson(*text, "a stored consent"))).first->second;
}

Upload DonorRoutes::parseAndValidateUpload(const Request& request) {
  const auto [body, pointLists] = parseJsonBody(request);
  if (!body.contains("session") || !body.contains("swipes") || !body["swipes"].is_array()) {
    throw makeBadRequestError(R"(the body must have a "session" and an array of "swipes")");
  }
  const FindPromptSet findSet = [&](const std::string& version) {
    return store_.findPromptSet(version);
  };
  const FindDesign findDesign = [&](const std::string& version) {
    return store_.findDesign(version);
  };
  Upload upload = [&] {
    try {
      return readUpload(body, pointLists, findSet, nativeUnicode(), findDesign);
    } catch (const Error& error) {
      throw makeBadSessionError(error.what());
    }
  }();
  if (!getConsentScope(upload.session.consentVersion).covers(upload) &&
      !getConsentScope(study_.consentVersion()).covers(upload)) {
    throw makeBadSessionError(
        "this study does not collect swipes on that layout, or in that language, or of those "
        "words");
  }
  return upload;
}

Response DonorRoutes::handleUpload(const Request& request) {
  const std::string donor = authenticateDonor(request);
  donorBytes_.consumeTokens(donor, static_cast<double>(request.body.size()));
  clientBytes_.consumeTokens(request.client, static_cast<double>(request.body.size()));
  rateLimitNewDonor(donor, request.client);

  const SemaphoreGuard guard(parseSemaphore_);
  const UploadResult result =
      store_.addUpload(donor, parseAndValidateUpload(request), uploadLimits_);
  Json rejected = Json::array();
  for (const RejectedSwipe& swipe : result.rejectedSwipes) {
    rejected.push_back(
        {{"key", swipe.key}, {"error", swipe.errorCode}, {"message", swipe.message}});
  }
  return makeJsonResponse({{"stored", result.storedKeys}, {"refused", std::move(rejected)}});
}

Response DonorRoutes::handleEnrollment(const Request& request) {
  const std::string donor = authenticateDonor(request);
  rateLimitNewDonor(donor, request.client);
  const SemaphoreGuard guard(parseSemaphore_);
  const Json body = parseJsonBody(request).root;
  std::string consent;
  std::optional<std::size_t> startedOrder;
  try {
    consent = requireIdentifier(body, "consent", 64, 64);
    const auto design = store_.findDesign(consent);
    if (const Json& order = getField(body, "order"); design && !order.is_null()) {
      startedOrder = requireIndex(order, design->listOrders().size(), "order");
    }
  } catch (const Error& error) {
    throw makeBadRequestError(error.what());
  }
  return makeJsonResponse(
      enrollmentToJson(store_.enroll(donor, consent, startedOrder, uploadLimits_)));
}

Response DonorRoutes::handleGetParticipant(const Request& request) {
  const std::string donor = authenticateDonor(request);
  const std::optional<StudyDesign>& design = study_.settings().design;
  const auto participant = design ? store_.findParticipant(donor, *design) : std::nullopt;
  if (!participant) {
    throw HttpError(404, "unknown_receipt", "no participant of this study has this receipt");
  }
  return makeJsonResponse(enrollmentToJson(*participant));
}

Response DonorRoutes::handleGetDonation(const Request& request) {
  return makeJsonResponse(donationToJson(store_.listDonorSessions(authenticateDonor(request))));
}

Response DonorRoutes::handleDownload(const Request& request) {
  std::vector<std::string> sessionIds;
  for (const SessionRecord& session : store_.listDonorSessions(authenticateDonor(request))) {
    sessionIds.push_back(session.publicId);
  }
  return {.contentType = "application/x-ndjson",
          .headers = {{"Cache-Control", "no-store"},
                      {"Content-Disposition", R"(attachment; filename="anyswipe-donation.jsonl")"}},
          .stream = [this, sessionIds](const BodyWriter& write) {
            writeDonationLines(store_, sessionIds, write);
          }};
}

Response DonorRoutes::handleWithdrawal(const Request& request) {
  const std::string donor = authenticateDonor(request);
  rateLimitNewDonor(donor, request.client);  // Even an unknown receipt adds a deletion log record.
  return makeJsonResponse({{"deleted", store_.withdraw(donor)}});
}

}  // namespace anyswipe::collector
